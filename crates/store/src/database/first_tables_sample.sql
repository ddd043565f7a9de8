-- Rows as the first migration's tables held them, for the test of upgrading.
INSERT INTO users (id, username, username_key, nickname, password_hash, token_epoch, created_at, rating, deviation, volatility, wins, draws, losses)
VALUES (1, 'Owner', 'owner', 'Owner', '', 0, '2026-12-01T08:00:00Z', 1662.3, 290.3, 0.06, 1, 0, 0);
INSERT INTO bots (id, owner_id, title, description, version, created_at, updated_at)
VALUES (1, 1, '蛇', '', 2, '2026-12-01T08:00:00Z', '2026-12-01T09:00:00Z');
INSERT INTO bot_versions (bot_id, version, code, created_at)
VALUES (1, 1, 'fn choose(game) { UP }', '2026-12-01T08:00:00Z'),
       (1, 2, 'fn choose(game) { LEFT }', '2026-12-01T09:00:00Z');
INSERT INTO games (id, map, a_steps, b_steps, loser, reason, seed, budget, rated, started_at)
SELECT column1, '11111111111111100000000000011000000000000110000000000001100000000000011000000000000110000000000001100000000000011000000000000110000000000001100000000000011000000000000111111111111111',
       '', '', column2, column3, 7, 1000000, false, '2026-12-01T10:00:00Z'
FROM (VALUES (1, 'B', 'resign'), (2, 'B', 'resign'), (3, NULL, 'aborted')) AS played;
INSERT INTO game_players (game_id, seat, user_id, bot_id, bot_version, bot_title, house)
VALUES (1, 0, 1, 1, 1, '蛇', NULL), (1, 1, NULL, NULL, NULL, NULL, 'flood'),
       (2, 0, 1, 1, 2, '蛇', NULL), (2, 1, 1, 1, 2, '蛇', NULL),
       (3, 0, 1, 1, 2, '蛇', NULL), (3, 1, NULL, NULL, NULL, NULL, 'flood');
