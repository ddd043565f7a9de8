-- Rows as the first migration's tables held them, for the test of upgrading.
INSERT INTO users (id, username, username_key, nickname, password_hash, token_epoch, created_at, rating, deviation, volatility, wins, draws, losses)
VALUES (1, 'Owner', 'owner', 'Owner', '', 0, '2026-12-01T08:00:00Z', 1662.3, 290.3, 0.06, 1, 0, 0);
INSERT INTO bots (id, owner_id, title, description, version, created_at, updated_at)
VALUES (1, 1, '蛇', '', 2, '2026-12-01T08:00:00Z', '2026-12-01T09:00:00Z');
INSERT INTO bot_versions (bot_id, version, code, created_at)
VALUES (1, 1, 'fn choose(game) { UP }', '2026-12-01T08:00:00Z'),
       (1, 2, 'fn choose(game) { LEFT }', '2026-12-01T09:00:00Z');
