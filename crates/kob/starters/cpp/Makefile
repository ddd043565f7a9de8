# `make` builds `bot`, for this computer, and `bot.wasm`, for a site.
#
# The second needs clang with WASI's libraries. On Debian and Ubuntu:
#   sudo apt install clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32
# Elsewhere, unpack wasi-sdk and run: make WASM_CXX=PATH/bin/clang++

WASM_CXX = clang++
CXXFLAGS = -std=c++17 -O2 -Wall -Wextra
WASM_FLAGS = --target=wasm32-wasi -fno-exceptions -s -Wl,-z,stack-size=262144,--stack-first \
	-D_WASI_EMULATED_PROCESS_CLOCKS -lwasi-emulated-process-clocks

all: bot bot.wasm

bot: bot.cpp kob.hpp
	$(CXX) $(CXXFLAGS) bot.cpp -o $@

bot.wasm: bot.cpp kob.hpp
	$(WASM_CXX) $(CXXFLAGS) bot.cpp $(WASM_FLAGS) -o $@
