# `make` builds `bot`, for this computer, and `bot.wasm`, for a site.
# The second needs: rustup target add wasm32-unknown-unknown

WASM_FLAGS = -C link-arg=-zstack-size=262144

all: bot bot.wasm

bot:
	cargo build --release --target-dir target
	cp target/release/bot $@

bot.wasm:
	cargo rustc --release --target-dir target --target wasm32-unknown-unknown -- $(WASM_FLAGS)
	cp target/wasm32-unknown-unknown/release/bot.wasm $@

.PHONY: all bot bot.wasm
