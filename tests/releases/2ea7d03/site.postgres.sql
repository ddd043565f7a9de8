--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: game_players_totals_on_delete(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.game_players_totals_on_delete() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'user' || ' played:' || OLD.kind, OLD.user_id, -1 WHERE OLD.user_id IS NOT NULL AND NOT OLD.repeats_user AND OLD.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'user' || ' lost:' || OLD.kind, OLD.user_id, -1 WHERE OLD.user_id IS NOT NULL AND OLD.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' played:' || OLD.kind, OLD.bot_id, -1 WHERE OLD.bot_id IS NOT NULL AND NOT OLD.repeats_bot AND OLD.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' lost:' || OLD.kind, OLD.bot_id, -1 WHERE OLD.bot_id IS NOT NULL AND OLD.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT OLD.house || ' played:' || OLD.kind, 0, -1 WHERE OLD.house IS NOT NULL AND true AND OLD.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT OLD.house || ' lost:' || OLD.kind, 0, -1 WHERE OLD.house IS NOT NULL AND OLD.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: game_players_totals_on_insert(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.game_players_totals_on_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'user' || ' played:' || NEW.kind, NEW.user_id, 1 WHERE NEW.user_id IS NOT NULL AND NOT NEW.repeats_user AND NEW.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'user' || ' lost:' || NEW.kind, NEW.user_id, 1 WHERE NEW.user_id IS NOT NULL AND NEW.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' played:' || NEW.kind, NEW.bot_id, 1 WHERE NEW.bot_id IS NOT NULL AND NOT NEW.repeats_bot AND NEW.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' lost:' || NEW.kind, NEW.bot_id, 1 WHERE NEW.bot_id IS NOT NULL AND NEW.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT NEW.house || ' played:' || NEW.kind, 0, 1 WHERE NEW.house IS NOT NULL AND true AND NEW.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT NEW.house || ' lost:' || NEW.kind, 0, 1 WHERE NEW.house IS NOT NULL AND NEW.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: game_players_totals_on_update(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.game_players_totals_on_update() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'user' || ' played:' || OLD.kind, OLD.user_id, -1 WHERE OLD.user_id IS NOT NULL AND NOT OLD.repeats_user AND OLD.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'user' || ' lost:' || OLD.kind, OLD.user_id, -1 WHERE OLD.user_id IS NOT NULL AND OLD.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' played:' || OLD.kind, OLD.bot_id, -1 WHERE OLD.bot_id IS NOT NULL AND NOT OLD.repeats_bot AND OLD.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' lost:' || OLD.kind, OLD.bot_id, -1 WHERE OLD.bot_id IS NOT NULL AND OLD.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT OLD.house || ' played:' || OLD.kind, 0, -1 WHERE OLD.house IS NOT NULL AND true AND OLD.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT OLD.house || ' lost:' || OLD.kind, 0, -1 WHERE OLD.house IS NOT NULL AND OLD.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'user' || ' played:' || NEW.kind, NEW.user_id, 1 WHERE NEW.user_id IS NOT NULL AND NOT NEW.repeats_user AND NEW.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'user' || ' lost:' || NEW.kind, NEW.user_id, 1 WHERE NEW.user_id IS NOT NULL AND NEW.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' played:' || NEW.kind, NEW.bot_id, 1 WHERE NEW.bot_id IS NOT NULL AND NOT NEW.repeats_bot AND NEW.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bot' || ' lost:' || NEW.kind, NEW.bot_id, 1 WHERE NEW.bot_id IS NOT NULL AND NEW.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT NEW.house || ' played:' || NEW.kind, 0, 1 WHERE NEW.house IS NOT NULL AND true AND NEW.result IS NOT NULL
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT NEW.house || ' lost:' || NEW.kind, 0, 1 WHERE NEW.house IS NOT NULL AND NEW.result = -1
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: games_totals_on_delete(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.games_totals_on_delete() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'games:' || OLD.kind, OLD.id / 4096, -1 WHERE OLD.reason <> 'aborted'
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: games_totals_on_insert(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.games_totals_on_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'games:' || NEW.kind, NEW.id / 4096, 1 WHERE NEW.reason <> 'aborted'
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: games_totals_on_update(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.games_totals_on_update() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'games:' || OLD.kind, OLD.id / 4096, -1 WHERE OLD.reason <> 'aborted'
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'games:' || NEW.kind, NEW.id / 4096, 1 WHERE NEW.reason <> 'aborted'
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: ladder_totals_on_delete(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ladder_totals_on_delete() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'bots', floor(OLD.rating / 4)::bigint * 4294967296 - CASE WHEN OLD.rating = floor(OLD.rating / 4)::bigint * 4 THEN 1 + OLD.id / 1024 ELSE 0 END, -1 WHERE OLD.state NOT IN ('paused', 'left')
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: ladder_totals_on_insert(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ladder_totals_on_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'bots', floor(NEW.rating / 4)::bigint * 4294967296 - CASE WHEN NEW.rating = floor(NEW.rating / 4)::bigint * 4 THEN 1 + NEW.id / 1024 ELSE 0 END, 1 WHERE NEW.state NOT IN ('paused', 'left')
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: ladder_totals_on_update(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ladder_totals_on_update() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'bots', floor(OLD.rating / 4)::bigint * 4294967296 - CASE WHEN OLD.rating = floor(OLD.rating / 4)::bigint * 4 THEN 1 + OLD.id / 1024 ELSE 0 END, -1 WHERE OLD.state NOT IN ('paused', 'left')
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'bots', floor(NEW.rating / 4)::bigint * 4294967296 - CASE WHEN NEW.rating = floor(NEW.rating / 4)::bigint * 4 THEN 1 + NEW.id / 1024 ELSE 0 END, 1 WHERE NEW.state NOT IN ('paused', 'left')
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: users_totals_on_delete(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.users_totals_on_delete() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'players', floor(OLD.rating / 4)::bigint * 4294967296 - CASE WHEN OLD.rating = floor(OLD.rating / 4)::bigint * 4 THEN 1 + OLD.id / 1024 ELSE 0 END, -1 WHERE NOT OLD.is_banned
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: users_totals_on_insert(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.users_totals_on_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'players', floor(NEW.rating / 4)::bigint * 4294967296 - CASE WHEN NEW.rating = floor(NEW.rating / 4)::bigint * 4 THEN 1 + NEW.id / 1024 ELSE 0 END, 1 WHERE NOT NEW.is_banned
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


--
-- Name: users_totals_on_update(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.users_totals_on_update() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO totals SELECT 'players', floor(OLD.rating / 4)::bigint * 4294967296 - CASE WHEN OLD.rating = floor(OLD.rating / 4)::bigint * 4 THEN 1 + OLD.id / 1024 ELSE 0 END, -1 WHERE NOT OLD.is_banned
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount; INSERT INTO totals SELECT 'players', floor(NEW.rating / 4)::bigint * 4294967296 - CASE WHEN NEW.rating = floor(NEW.rating / 4)::bigint * 4 THEN 1 + NEW.id / 1024 ELSE 0 END, 1 WHERE NOT NEW.is_banned
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;  RETURN NULL; END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: avatars; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.avatars (
    user_id bigint NOT NULL,
    png bytea NOT NULL
);


--
-- Name: bot_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bot_versions (
    bot_id bigint NOT NULL,
    version integer NOT NULL,
    code text NOT NULL,
    compile_error text,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: bots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bots (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    title text NOT NULL,
    description text NOT NULL,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    shared boolean DEFAULT false NOT NULL,
    ladder_version integer,
    is_paused boolean DEFAULT false NOT NULL
);


--
-- Name: bots_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.bots ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.bots_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: entrants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entrants (
    id bigint NOT NULL,
    tournament_id bigint NOT NULL,
    user_id bigint,
    house text,
    bot_id bigint,
    title text NOT NULL,
    version integer NOT NULL,
    code text,
    game_seconds double precision NOT NULL,
    is_removed boolean NOT NULL
);


--
-- Name: entrants_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.entrants ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.entrants_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: game_players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.game_players (
    game_id bigint NOT NULL,
    seat integer NOT NULL,
    user_id bigint,
    bot_id bigint,
    bot_version integer,
    bot_title text,
    house text,
    rating_before integer,
    rating_after integer,
    failure text,
    kind text DEFAULT 'live'::text NOT NULL,
    result integer,
    repeats_user boolean DEFAULT false NOT NULL,
    repeats_bot boolean DEFAULT false NOT NULL
);


--
-- Name: games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.games (
    id bigint NOT NULL,
    map text NOT NULL,
    a_steps text NOT NULL,
    b_steps text NOT NULL,
    loser text,
    reason text,
    seed bigint NOT NULL,
    budget bigint NOT NULL,
    rated boolean NOT NULL,
    started_at timestamp with time zone NOT NULL,
    kind text DEFAULT 'live'::text NOT NULL
);


--
-- Name: games_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.games ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: ladder; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ladder (
    id bigint NOT NULL,
    bot_id bigint,
    owner_id bigint,
    house text,
    version integer NOT NULL,
    state text NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    wins integer NOT NULL,
    draws integer NOT NULL,
    losses integer NOT NULL,
    version_games integer NOT NULL,
    recent_forfeits integer NOT NULL,
    paused_by bigint,
    cpu_seconds double precision NOT NULL
);


--
-- Name: ladder_fixtures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ladder_fixtures (
    id bigint NOT NULL,
    payer_id bigint NOT NULL,
    a_id bigint NOT NULL,
    b_id bigint NOT NULL,
    seed bigint NOT NULL
);


--
-- Name: ladder_fixtures_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.ladder_fixtures ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ladder_fixtures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: ladder_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.ladder ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ladder_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: ladder_records; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ladder_records (
    entry_id bigint NOT NULL,
    opponent_id bigint NOT NULL,
    wins integer NOT NULL,
    draws integer NOT NULL,
    losses integer NOT NULL
);


--
-- Name: lobby_entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.lobby_entries (
    kind text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    expires_at bigint NOT NULL
);


--
-- Name: personal_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.personal_tokens (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: personal_tokens_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.personal_tokens ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.personal_tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pins (
    id bigint NOT NULL,
    bot_id bigint NOT NULL,
    name text NOT NULL,
    "position" text NOT NULL,
    seed bigint NOT NULL,
    memory text,
    accepted text NOT NULL
);


--
-- Name: pins_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.pins ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.pins_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: seaql_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seaql_migrations (
    version character varying NOT NULL,
    applied_at bigint NOT NULL
);


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: totals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.totals (
    name text NOT NULL,
    slot bigint NOT NULL,
    amount integer NOT NULL
);


--
-- Name: tournament_games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tournament_games (
    first_id bigint NOT NULL,
    second_id bigint NOT NULL,
    number integer NOT NULL,
    game_id bigint NOT NULL,
    result integer NOT NULL
);


--
-- Name: tournaments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tournaments (
    id bigint NOT NULL,
    organiser_id bigint NOT NULL,
    name text NOT NULL,
    entry_key text NOT NULL,
    deadline bigint NOT NULL,
    format text NOT NULL,
    games_per_pairing integer NOT NULL,
    collects_code boolean NOT NULL,
    seed bigint NOT NULL,
    phase text NOT NULL,
    games_left integer NOT NULL,
    removals integer NOT NULL
);


--
-- Name: tournaments_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.tournaments ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.tournaments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    id bigint NOT NULL,
    username text NOT NULL,
    username_key text NOT NULL,
    nickname text NOT NULL,
    password_hash text NOT NULL,
    token_epoch integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    wins integer NOT NULL,
    draws integer NOT NULL,
    losses integer NOT NULL,
    language text,
    is_admin boolean DEFAULT false NOT NULL,
    is_banned boolean DEFAULT false NOT NULL
);


--
-- Name: users_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.users ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: avatars; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.avatars (user_id, png) FROM stdin;
2	\\x89504e470d0a1a0a0000000d4948445200000008000000080806000000c40fbe8b00000056494441547801edc003a0245996c6f1ff77ee8dc8cca7724b63ae6ddbb66ddbb66ddbb66d698c9e964aaf9e323322eef976b76a7aa6873b6bd5af3efabbdfd5bc60042f1cc10b47f0c211bc70042f1cc10b47f0c2f18f3814023453c6ae0c0000000049454e44ae426082
\.


--
-- Data for Name: bot_versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bot_versions (bot_id, version, code, compile_error, created_at) FROM stdin;
1	1	fn choose(game) { if game.me.head.col == 1 { LEFT } else { RIGHT } }	\N	2026-12-29 02:27:01.814+00
1	2	// 随机走一步。\r\nfn choose(game) {\n\tlet moves = game.safe_moves();\n\tif moves.is_empty() { UP } else { moves[random(moves.len())] }\n}\n	\N	2026-12-29 02:27:01.83+00
2	1	fn choose(game) { if game.me.head.col == 1 { LEFT } else { RIGHT } }	\N	2026-12-29 02:27:01.859+00
3	1	// 随机走一步。\r\nfn choose(game) {\n\tlet moves = game.safe_moves();\n\tif moves.is_empty() { UP } else { moves[random(moves.len())] }\n}\n	\N	2026-12-29 02:27:01.877+00
4	1	fn choose(game) { if game.me.head.col == 1 { LEFT } else { RIGHT } }	\N	2026-12-29 02:27:01.885+00
5	1	// Thinks for a moment, and then crashes into the border. On a server with a raised budget it thinks\n// until the CPU limit instead, which keeps its games unfinished while a test reads the site.\nfn choose(game) {\n    let row = [];\n    row.pad(20000, "x");\n    let copies = if ops_left() > 2000000 { 1 << 60 } else { 300 };\n    for copy in 0..copies { let again = row; }\n    if game.me.head.col == 1 { LEFT } else { RIGHT }\n}\n	\N	2026-12-29 02:27:01.893+00
6	1	// Thinks for a moment, and then crashes into the border. On a server with a raised budget it thinks\n// until the CPU limit instead, which keeps its games unfinished while a test reads the site.\nfn choose(game) {\n    let row = [];\n    row.pad(20000, "x");\n    let copies = if ops_left() > 2000000 { 1 << 60 } else { 300 };\n    for copy in 0..copies { let again = row; }\n    if game.me.head.col == 1 { LEFT } else { RIGHT }\n}\n	\N	2026-12-29 02:27:01.899+00
7	1	fn choose(game) { throw "not written yet" }	\N	2026-12-29 02:27:01.904+00
8	1	fn choose(game) { game.safe_moves().get(0) ?? UP }	\N	2026-12-29 02:27:01.91+00
9	1	// Thinks for a moment, and then crashes into the border. On a server with a raised budget it thinks\n// until the CPU limit instead, which keeps its games unfinished while a test reads the site.\nfn choose(game) {\n    let row = [];\n    row.pad(20000, "x");\n    let copies = if ops_left() > 2000000 { 1 << 60 } else { 300 };\n    for copy in 0..copies { let again = row; }\n    if game.me.head.col == 1 { LEFT } else { RIGHT }\n}\n	\N	2026-12-29 02:27:01.917+00
11	1	fn choose(game) { game.safe_moves().get(0) ?? UP }	\N	2026-12-29 02:27:01.933+00
13	1	((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))	{"problem":"code_too_deep","at":{"line":1,"column":128},"stack":[]}	2026-12-29 02:27:14.358+00
13	2	fn pick(game) { UP }	{"problem":"no_choose","at":null,"stack":[]}	2026-12-29 02:27:14.375+00
13	3	fn choose() { UP }	{"problem":"choose_parameters","at":{"line":1,"column":4},"stack":[]}	2026-12-29 02:27:14.398+00
13	4	fn random(n) { 0 }	{"problem":{"hides_api":{"usage":"random(n)"}},"at":{"line":1,"column":4},"stack":[]}	2026-12-29 02:27:14.411+00
13	5	public class Bot {}	{"problem":{"other_language":{"language":"Java"}},"at":{"line":1,"column":1},"stack":[]}	2026-12-29 02:27:14.431+00
13	6	fn choose（game） { UP }	{"problem":{"full_width":{"found":"（","wanted":"("}},"at":{"line":1,"column":10},"stack":[]}	2026-12-29 02:27:14.449+00
13	7	fn choose(game) {　UP }	{"problem":"odd_space","at":{"line":1,"column":18},"stack":[]}	2026-12-29 02:27:14.47+00
13	8	let new = 1;	{"problem":{"reserved_word":{"word":"new"}},"at":{"line":1,"column":5},"stack":[]}	2026-12-29 02:27:14.481+00
13	9	switch 1 { UP => 1 }	{"problem":{"constant_case":{"name":"UP"}},"at":{"line":1,"column":12},"stack":[]}	2026-12-29 02:27:14.504+00
13	10	fn choose(game) { let a = 1 a }	{"problem":{"missing_symbol":{"symbol":";"}},"at":{"line":1,"column":29},"stack":[]}	2026-12-29 02:27:14.519+00
13	11	let a = "up	{"problem":"unclosed_string","at":{"line":1,"column":9},"stack":[]}	2026-12-29 02:27:14.538+00
13	12	let a = ;	{"problem":{"unexpected":{"symbol":";"}},"at":{"line":1,"column":9},"stack":[]}	2026-12-29 02:27:14.556+00
13	13	let a = 0; a++;	{"problem":{"foreign_operator":{"operator":"++","instead":"+= 1"}},"at":{"line":1,"column":13},"stack":[]}	2026-12-29 02:27:14.574+00
13	14	let = 3;	{"problem":"name_expected","at":{"line":1,"column":5},"stack":[]}	2026-12-29 02:27:14.592+00
13	15	fn choose(game) { fn inner() {} }	{"problem":"nested_function","at":{"line":1,"column":19},"stack":[]}	2026-12-29 02:27:14.611+00
13	16	fn choose(game) {} fn choose(game) {}	{"problem":{"defined_twice":{"name":"choose"}},"at":{"line":1,"column":20},"stack":[]}	2026-12-29 02:27:14.63+00
13	17	break;	{"problem":"outside_a_loop","at":{"line":1,"column":1},"stack":[]}	2026-12-29 02:27:14.648+00
13	18	1 = 2;	{"problem":"not_assignable","at":{"line":1,"column":1},"stack":[]}	2026-12-29 02:27:14.664+00
13	19	let a = 0; if a = 1 {}	{"problem":"not_a_condition","at":{"line":1,"column":17},"stack":[]}	2026-12-29 02:27:14.68+00
13	20	print('up');	{"problem":"single_quotes","at":{"line":1,"column":7},"stack":[]}	2026-12-29 02:27:14.698+00
13	21	let a = 0x;	{"problem":{"syntax":{"detail":"Invalid number: ''"}},"at":{"line":1,"column":9},"stack":[]}	2026-12-29 02:27:14.716+00
14	1	fn choose(game) { UP }	\N	2026-12-29 02:27:14.73+00
14	2	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { let a = UP; }	\N	2026-12-29 02:27:14.75+00
14	3	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { "up" }	\N	2026-12-29 02:27:14.979+00
14	4	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { 7 }	\N	2026-12-29 02:27:15.211+00
14	5	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { game.safeMoves() }	\N	2026-12-29 02:27:15.447+00
14	6	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { depth }	\N	2026-12-29 02:27:15.68+00
14	7	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { game.area(1, 2) }	\N	2026-12-29 02:27:15.916+00
14	8	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { game - 1 }	\N	2026-12-29 02:27:16.155+00
14	9	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { cells([1]) }	\N	2026-12-29 02:27:16.387+00
14	10	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { [1][3] }	\N	2026-12-29 02:27:16.624+00
14	11	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { game.turn = 2; }	\N	2026-12-29 02:27:16.854+00
14	12	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { for key in this {} }	\N	2026-12-29 02:27:17.08+00
14	13	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { this.nothing[0] }	\N	2026-12-29 02:27:17.314+00
14	14	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { helper() }	\N	2026-12-29 02:27:17.547+00
14	15	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { let a = [1]; a.map(|x| a[0]) }	\N	2026-12-29 02:27:17.785+00
14	16	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { [1].map(|x| x / 0) }	\N	2026-12-29 02:27:18.023+00
14	17	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { (1 << 62) * 4 }	\N	2026-12-29 02:27:18.27+00
14	18	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { throw "出错了" }	\N	2026-12-29 02:27:18.509+00
14	19	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { game.after(LEFT, UP).after(UP, UP) }	\N	2026-12-29 02:27:18.751+00
14	20	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { random(0) }	\N	2026-12-29 02:27:18.977+00
14	21	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { let own = table(); own[0] = [own]; }	\N	2026-12-29 02:27:19.212+00
14	22	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { choose(game) }	\N	2026-12-29 02:27:19.441+00
14	23	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { parse_int("up") }	\N	2026-12-29 02:27:19.675+00
14	24	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { loop {} }	\N	2026-12-29 02:27:19.903+00
14	25	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { let row = []; row.pad(20000, "x"); loop { let again = row; } }	\N	2026-12-29 02:27:20.126+00
14	26	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { let text = "xx"; loop { text += text; } }	\N	2026-12-29 02:27:22.302+00
14	27	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { this.rows = []; this.rows.pad(40000, 10); UP }	\N	2026-12-29 02:27:22.526+00
14	28	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { let deep = []; for n in 0..100 { deep = [deep]; } this.deep = deep; UP }	\N	2026-12-29 02:27:22.755+00
14	29	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { this.game = game; UP }	\N	2026-12-29 02:27:22.977+00
14	30	let depth = 3;\nfn helper() { this.n }\nfn choose(game) { this = 1; UP }	\N	2026-12-29 02:27:23.225+00
1	3	fn choose(game) {\n    let way = UP；\n}	{"problem":{"full_width":{"found":"；","wanted":";"}},"at":{"line":2,"column":17},"stack":[]}	2026-12-29 02:27:26.619+00
\.


--
-- Data for Name: bots; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bots (id, owner_id, title, description, version, created_at, updated_at, shared, ladder_version, is_paused) FROM stdin;
1	2	贪吃蛇	It's a "first" try	3	2026-12-29 02:27:01.814+00	2026-12-29 02:27:26.619+00	f	\N	f
2	2	Shared		1	2026-12-29 02:27:01.859+00	2026-12-29 02:27:01.859+00	t	\N	f
3	3	Settled		1	2026-12-29 02:27:01.877+00	2026-12-29 02:27:01.877+00	f	1	f
4	3	Shared		1	2026-12-29 02:27:01.885+00	2026-12-29 02:27:01.885+00	f	\N	f
5	3	Left		1	2026-12-29 02:27:01.893+00	2026-12-29 02:27:01.893+00	f	\N	f
6	3	Placing		1	2026-12-29 02:27:01.899+00	2026-12-29 02:27:01.899+00	f	1	f
7	4	Forfeiting		1	2026-12-29 02:27:01.904+00	2026-12-29 02:27:01.904+00	f	1	f
8	4	Paused by an admin		1	2026-12-29 02:27:01.91+00	2026-12-29 02:27:01.91+00	f	\N	t
9	5	Settling		1	2026-12-29 02:27:01.917+00	2026-12-29 02:27:01.917+00	f	1	f
11	6	Banned user's		1	2026-12-29 02:27:01.933+00	2026-12-29 02:27:01.933+00	f	\N	f
13	4	Compile problems		21	2026-12-29 02:27:14.358+00	2026-12-29 02:27:14.716+00	f	\N	f
14	4	Run problems		30	2026-12-29 02:27:14.73+00	2026-12-29 02:27:23.225+00	f	\N	f
\.


--
-- Data for Name: entrants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entrants (id, tournament_id, user_id, house, bot_id, title, version, code, game_seconds, is_removed) FROM stdin;
1	1	2	\N	1	贪吃蛇	2	// 随机走一步。\r\nfn choose(game) {\n\tlet moves = game.safe_moves();\n\tif moves.is_empty() { UP } else { moves[random(moves.len())] }\n}\n	0.01811025111993601	f
2	1	3	\N	4	Shared	1	fn choose(game) { if game.me.head.col == 1 { LEFT } else { RIGHT } }	0.0042008619756160005	f
3	1	4	\N	7	Forfeiting	1	\N	0.0027076476176000007	t
4	1	\N	\N	\N		1	\N	0.0036685298913280017	f
5	2	\N	random	\N	random	1	\N	0.007930848512000002	f
6	2	\N	flood	\N	flood	1	\N	0.007062598451200001	f
7	2	5	\N	10	Deleted	1	\N	0.0022743562	f
8	2	6	\N	11	Banned user's	1	\N	0.0034999503808000004	f
9	3	\N	dfs	\N	dfs	1	\N	0.06476515000000001	f
10	3	\N	strategist	\N	strategist	1	\N	4.69314595	f
11	3	\N	king	\N	king	1	\N	3.4168895999999997	f
12	3	2	\N	2	Shared	1	\N	0.010594600000000001	f
13	3	3	\N	3	Settled	1	\N	0.00861165	f
14	3	4	\N	7	Forfeiting	1	\N	0.008478949999999999	t
15	4	\N	random	\N	random	1	\N	0.006938488160000001	f
16	4	3	\N	3	Settled	1	// 随机走一步。\r\nfn choose(game) {\n\tlet moves = game.safe_moves();\n\tif moves.is_empty() { UP } else { moves[random(moves.len())] }\n}\n	0.0052920486800000005	f
17	4	5	\N	9	Settling	1	// Thinks for a moment, and then crashes into the border. On a server with a raised budget it thinks\n// until the CPU limit instead, which keeps its games unfinished while a test reads the site.\nfn choose(game) {\n    let row = [];\n    row.pad(20000, "x");\n    let copies = if ops_left() > 2000000 { 1 << 60 } else { 300 };\n    for copy in 0..copies { let again = row; }\n    if game.me.head.col == 1 { LEFT } else { RIGHT }\n}\n	4.2118839999999995	f
\.


--
-- Data for Name: game_players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.game_players (game_id, seat, user_id, bot_id, bot_version, bot_title, house, rating_before, rating_after, failure, kind, result, repeats_user, repeats_bot) FROM stdin;
1	0	3	\N	\N	\N	\N	1500	1500	\N	live	0	f	f
1	1	2	\N	\N	\N	\N	1500	1500	\N	live	0	f	f
2	0	2	\N	\N	\N	\N	1500	1624	\N	live	1	f	f
2	1	\N	\N	\N	\N	\N	1500	1332	\N	live	-1	f	f
3	0	3	\N	\N	\N	\N	1500	1624	\N	live	1	f	f
3	1	6	\N	\N	\N	\N	1500	1332	\N	live	-1	f	f
4	0	4	8	1	Paused by an admin	\N	1500	1662	\N	live	1	f	f
4	1	5	10	1	Deleted	\N	1500	1338	\N	live	-1	f	f
5	0	1	\N	\N	\N	\N	1500	\N	\N	live	-1	f	f
5	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
6	0	1	\N	\N	\N	\N	1500	\N	\N	live	-1	f	f
6	1	\N	\N	\N	\N	flood	\N	\N	\N	live	1	f	f
7	0	1	\N	\N	\N	\N	1500	\N	\N	live	-1	f	f
7	1	\N	\N	\N	\N	dfs	\N	\N	\N	live	1	f	f
8	0	1	\N	\N	\N	\N	1500	\N	\N	live	-1	f	f
8	1	\N	\N	\N	\N	strategist	\N	\N	\N	live	1	f	f
9	0	1	\N	\N	\N	\N	1500	\N	\N	live	-1	f	f
9	1	\N	\N	\N	\N	king	\N	\N	\N	live	1	f	f
10	0	2	\N	\N	\N	\N	1624	\N	\N	live	-1	f	f
10	1	\N	\N	\N	\N	flood	\N	\N	\N	live	1	f	f
11	0	2	1	2	贪吃蛇	\N	1624	\N	\N	live	1	f	f
11	1	2	2	1	Shared	\N	1624	\N	\N	live	-1	t	f
12	0	2	2	1	Shared	\N	1624	\N	\N	live	0	f	f
12	1	2	2	1	Shared	\N	1624	\N	\N	live	0	t	t
13	0	3	3	1	Settled	\N	1624	\N	\N	live	1	f	f
13	1	2	2	1	Shared	\N	1624	\N	\N	live	-1	f	f
14	0	2	\N	\N	\N	\N	1624	\N	\N	live	1	f	f
14	1	\N	\N	\N	\N	\N	\N	\N	\N	live	-1	f	f
15	0	4	14	2	Run problems	\N	1662	\N	{"problem":"nothing_returned","at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
15	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
16	0	4	14	3	Run problems	\N	1662	\N	{"problem":{"string_returned":{"text":"up"}},"at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
16	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
17	0	4	14	4	Run problems	\N	1662	\N	{"problem":{"not_a_direction":{"value":"7"}},"at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
17	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
18	0	4	14	5	Run problems	\N	1662	\N	{"problem":{"unknown_name":{"name":"safeMoves()","suggestion":"safe_moves()"}},"at":{"line":3,"column":24},"stack":[]}	live	-1	f	f
18	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
19	0	4	14	6	Run problems	\N	1662	\N	{"problem":{"not_visible_in_function":{"name":"depth"}},"at":{"line":3,"column":19},"stack":[]}	live	-1	f	f
19	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
20	0	4	14	7	Run problems	\N	1662	\N	{"problem":{"wrong_arguments":{"call":"area(game, i64, i64)","usage":"game.area(c)"}},"at":{"line":3,"column":24},"stack":[]}	live	-1	f	f
20	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
21	0	4	14	8	Run problems	\N	1662	\N	{"problem":{"wrong_operands":{"operator":"-","types":"game, i64"}},"at":{"line":3,"column":24},"stack":[]}	live	-1	f	f
21	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
22	0	4	14	9	Run problems	\N	1662	\N	{"problem":{"wrong_type":{"wanted":"cell","found":"i64"}},"at":{"line":3,"column":19},"stack":[]}	live	-1	f	f
22	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
23	0	4	14	10	Run problems	\N	1662	\N	{"problem":{"out_of_bounds":{"index":3,"length":1}},"at":{"line":3,"column":23},"stack":[]}	live	-1	f	f
23	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
24	0	4	14	11	Run problems	\N	1662	\N	{"problem":{"read_only":{"name":"turn"}},"at":{"line":3,"column":24},"stack":[]}	live	-1	f	f
24	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
25	0	4	14	12	Run problems	\N	1662	\N	{"problem":"not_iterable","at":{"line":3,"column":30},"stack":[]}	live	-1	f	f
25	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
26	0	4	14	13	Run problems	\N	1662	\N	{"problem":{"not_indexable":{"types":"() [i64]"}},"at":{"line":3,"column":31},"stack":[]}	live	-1	f	f
26	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
27	0	4	14	14	Run problems	\N	1662	\N	{"problem":"no_this","at":{"line":2,"column":15},"stack":[{"function":"helper","called_at":{"line":3,"column":19},"times":1}]}	live	-1	f	f
27	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
28	0	4	14	15	Run problems	\N	1662	\N	{"problem":"used_by_its_own_callback","at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
28	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
29	0	4	14	16	Run problems	\N	1662	\N	{"problem":"division_by_zero","at":{"line":3,"column":33},"stack":[{"function":null,"called_at":{"line":3,"column":23},"times":1},{"function":"map","called_at":{"line":3,"column":23},"times":1}]}	live	-1	f	f
29	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
30	0	4	14	17	Run problems	\N	1662	\N	{"problem":"overflow","at":{"line":3,"column":29},"stack":[]}	live	-1	f	f
30	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
31	0	4	14	18	Run problems	\N	1662	\N	{"problem":{"thrown":{"value":"出错了"}},"at":{"line":3,"column":19},"stack":[]}	live	-1	f	f
31	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
32	0	4	14	19	Run problems	\N	1662	\N	{"problem":"game_over","at":{"line":3,"column":40},"stack":[]}	live	-1	f	f
32	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
33	0	4	14	20	Run problems	\N	1662	\N	{"problem":{"too_small":{"argument":"random(n)","least":1,"found":0}},"at":{"line":3,"column":19},"stack":[]}	live	-1	f	f
33	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
34	0	4	14	21	Run problems	\N	1662	\N	{"problem":{"table_not_plain":{"kind":"table"}},"at":{"line":3,"column":41},"stack":[]}	live	-1	f	f
34	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
35	0	4	14	22	Run problems	\N	1662	\N	{"problem":{"calls_too_deep":{"limit":150}},"at":{"line":3,"column":26},"stack":[{"function":"choose","called_at":{"line":3,"column":19},"times":151}]}	live	-1	f	f
35	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
36	0	4	14	23	Run problems	\N	1662	\N	{"problem":{"runtime":{"detail":"Error parsing integer number 'up': invalid digit found in string"}},"at":{"line":3,"column":19},"stack":[]}	live	-1	f	f
36	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
37	0	4	14	24	Run problems	\N	1662	\N	{"problem":{"out_of_budget":{"budget":1000000}},"at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
37	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
38	0	4	14	25	Run problems	\N	1662	\N	{"problem":"out_of_time","at":{"line":3,"column":73},"stack":[]}	live	-1	f	f
38	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
39	0	4	14	26	Run problems	\N	1662	\N	{"problem":"out_of_memory","at":{"line":3,"column":51},"stack":[]}	live	-1	f	f
39	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
40	0	4	14	27	Run problems	\N	1662	\N	{"problem":"this_too_large","at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
40	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
41	0	4	14	28	Run problems	\N	1662	\N	{"problem":"this_too_deep","at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
41	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
42	0	4	14	29	Run problems	\N	1662	\N	{"problem":{"this_not_plain":{"kind":"game"}},"at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
42	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
43	0	4	14	30	Run problems	\N	1662	\N	{"problem":"this_not_a_map","at":{"line":3,"column":4},"stack":[]}	live	-1	f	f
43	1	\N	\N	\N	\N	random	\N	\N	\N	live	1	f	f
44	0	2	1	2	贪吃蛇	\N	\N	\N	\N	tournament	1	f	f
44	1	3	4	1	Shared	\N	\N	\N	\N	tournament	-1	f	f
45	0	3	4	1	Shared	\N	\N	\N	\N	tournament	1	f	f
45	1	4	7	1	Forfeiting	\N	\N	\N	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	tournament	-1	f	f
46	0	4	7	1	Forfeiting	\N	\N	\N	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	tournament	-1	f	f
46	1	\N	\N	\N	\N	\N	\N	\N	\N	tournament	1	f	f
47	0	2	1	2	贪吃蛇	\N	\N	\N	\N	tournament	1	f	f
47	1	4	7	1	Forfeiting	\N	\N	\N	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	tournament	-1	f	f
48	0	3	4	1	Shared	\N	\N	\N	\N	tournament	-1	f	f
48	1	\N	\N	\N	\N	\N	\N	\N	\N	tournament	1	f	f
49	0	2	1	2	贪吃蛇	\N	\N	\N	\N	tournament	1	f	f
49	1	\N	\N	\N	\N	\N	\N	\N	\N	tournament	-1	f	f
50	0	3	4	1	Shared	\N	\N	\N	\N	tournament	-1	f	f
50	1	2	1	2	贪吃蛇	\N	\N	\N	\N	tournament	1	f	f
51	0	4	7	1	Forfeiting	\N	\N	\N	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	tournament	-1	f	f
51	1	3	4	1	Shared	\N	\N	\N	\N	tournament	1	f	f
52	0	\N	\N	\N	\N	\N	\N	\N	\N	tournament	1	f	f
52	1	4	7	1	Forfeiting	\N	\N	\N	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	tournament	-1	f	f
53	0	4	7	1	Forfeiting	\N	\N	\N	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	tournament	-1	f	f
53	1	2	1	2	贪吃蛇	\N	\N	\N	\N	tournament	1	f	f
54	0	\N	\N	\N	\N	\N	\N	\N	\N	tournament	1	f	f
54	1	3	4	1	Shared	\N	\N	\N	\N	tournament	-1	f	f
55	0	\N	\N	\N	\N	\N	\N	\N	\N	tournament	1	f	f
55	1	2	1	2	贪吃蛇	\N	\N	\N	\N	tournament	-1	f	f
56	0	\N	\N	\N	\N	flood	\N	\N	\N	tournament	1	f	f
56	1	5	10	1	Deleted	\N	\N	\N	\N	tournament	-1	f	f
57	0	\N	\N	\N	\N	random	\N	\N	\N	tournament	1	f	f
57	1	5	10	1	Deleted	\N	\N	\N	\N	tournament	-1	f	f
58	0	\N	\N	\N	\N	flood	\N	\N	\N	tournament	1	f	f
58	1	6	11	1	Banned user's	\N	\N	\N	\N	tournament	-1	f	f
59	0	\N	\N	\N	\N	random	\N	\N	\N	tournament	-1	f	f
59	1	6	11	1	Banned user's	\N	\N	\N	\N	tournament	1	f	f
60	0	5	10	1	Deleted	\N	\N	\N	\N	tournament	-1	f	f
60	1	\N	\N	\N	\N	flood	\N	\N	\N	tournament	1	f	f
61	0	5	10	1	Deleted	\N	\N	\N	\N	tournament	-1	f	f
61	1	\N	\N	\N	\N	random	\N	\N	\N	tournament	1	f	f
62	0	6	11	1	Banned user's	\N	\N	\N	\N	tournament	-1	f	f
62	1	\N	\N	\N	\N	flood	\N	\N	\N	tournament	1	f	f
63	0	6	11	1	Banned user's	\N	\N	\N	\N	tournament	1	f	f
63	1	\N	\N	\N	\N	random	\N	\N	\N	tournament	-1	f	f
64	0	3	3	1	Settled	\N	1500	1320	\N	ladder	-1	f	f
64	1	\N	\N	\N	\N	dfs	1490	1497	\N	ladder	1	f	f
65	0	\N	\N	\N	\N	dfs	1497	1502	\N	ladder	1	f	f
65	1	3	3	1	Settled	\N	1320	1252	\N	ladder	-1	f	f
66	0	3	3	1	Settled	\N	1252	1148	\N	ladder	-1	f	f
66	1	\N	\N	\N	\N	flood	1270	1278	\N	ladder	1	f	f
67	0	\N	\N	\N	\N	flood	1278	1284	\N	ladder	1	f	f
67	1	3	3	1	Settled	\N	1148	1076	\N	ladder	-1	f	f
68	0	3	3	1	Settled	\N	1076	1024	\N	ladder	-1	f	f
68	1	\N	\N	\N	\N	flood	1284	1289	\N	ladder	1	f	f
69	0	\N	\N	\N	\N	flood	1289	1293	\N	ladder	1	f	f
69	1	3	3	1	Settled	\N	1024	984	\N	ladder	-1	f	f
70	0	3	3	1	Settled	\N	984	951	\N	ladder	-1	f	f
70	1	\N	\N	\N	\N	flood	1293	1296	\N	ladder	1	f	f
71	0	\N	\N	\N	\N	flood	1296	1299	\N	ladder	1	f	f
71	1	3	3	1	Settled	\N	951	925	\N	ladder	-1	f	f
72	0	3	3	1	Settled	\N	925	1005	\N	ladder	1	f	f
72	1	\N	\N	\N	\N	random	900	892	\N	ladder	-1	f	f
73	0	\N	\N	\N	\N	random	892	903	\N	ladder	1	f	f
73	1	3	3	1	Settled	\N	1005	896	\N	ladder	-1	f	f
74	0	3	3	1	Settled	\N	896	975	\N	ladder	1	f	f
74	1	\N	\N	\N	\N	random	903	894	\N	ladder	-1	f	f
75	0	\N	\N	\N	\N	random	894	905	\N	ladder	1	f	f
75	1	3	3	1	Settled	\N	975	884	\N	ladder	-1	f	f
76	0	3	3	1	Settled	\N	884	958	\N	ladder	1	f	f
76	1	\N	\N	\N	\N	random	905	895	\N	ladder	-1	f	f
77	0	\N	\N	\N	\N	random	895	906	\N	ladder	1	f	f
77	1	3	3	1	Settled	\N	958	880	\N	ladder	-1	f	f
78	0	3	3	1	Settled	\N	880	884	\N	ladder	0	f	f
78	1	\N	\N	\N	\N	random	906	905	\N	ladder	0	f	f
79	0	\N	\N	\N	\N	random	905	905	\N	ladder	0	f	f
79	1	3	3	1	Settled	\N	884	888	\N	ladder	0	f	f
80	0	3	3	1	Settled	\N	888	945	\N	ladder	1	f	f
80	1	\N	\N	\N	\N	random	905	895	\N	ladder	-1	f	f
81	0	\N	\N	\N	\N	random	895	906	\N	ladder	1	f	f
81	1	3	3	1	Settled	\N	945	887	\N	ladder	-1	f	f
82	0	3	3	1	Settled	\N	887	843	\N	ladder	-1	f	f
82	1	\N	\N	\N	\N	random	906	915	\N	ladder	1	f	f
83	0	\N	\N	\N	\N	random	915	903	\N	ladder	-1	f	f
83	1	3	3	1	Settled	\N	843	895	\N	ladder	1	f	f
84	0	3	3	1	Settled	\N	895	935	\N	ladder	1	f	f
84	1	\N	\N	\N	\N	random	903	893	\N	ladder	-1	f	f
85	0	\N	\N	\N	\N	random	893	904	\N	ladder	1	f	f
85	1	3	3	1	Settled	\N	935	895	\N	ladder	-1	f	f
86	0	3	3	1	Settled	\N	895	863	\N	ladder	-1	f	f
86	1	\N	\N	\N	\N	random	904	914	\N	ladder	1	f	f
87	0	\N	\N	\N	\N	random	914	903	\N	ladder	-1	f	f
87	1	3	3	1	Settled	\N	863	898	\N	ladder	1	f	f
88	0	3	3	1	Settled	\N	898	926	\N	ladder	1	f	f
88	1	\N	\N	\N	\N	random	903	892	\N	ladder	-1	f	f
89	0	\N	\N	\N	\N	random	892	903	\N	ladder	1	f	f
89	1	3	3	1	Settled	\N	926	897	\N	ladder	-1	f	f
90	0	3	3	1	Settled	\N	897	898	\N	ladder	0	f	f
90	1	\N	\N	\N	\N	random	903	903	\N	ladder	0	f	f
91	0	\N	\N	\N	\N	random	903	903	\N	ladder	0	f	f
91	1	3	3	1	Settled	\N	898	898	\N	ladder	0	f	f
92	0	3	3	1	Settled	\N	898	876	\N	ladder	-1	f	f
92	1	\N	\N	\N	\N	random	903	913	\N	ladder	1	f	f
93	0	\N	\N	\N	\N	random	913	902	\N	ladder	-1	f	f
93	1	3	3	1	Settled	\N	876	900	\N	ladder	1	f	f
94	0	3	3	1	Settled	\N	900	879	\N	ladder	-1	f	f
94	1	\N	\N	\N	\N	random	902	912	\N	ladder	1	f	f
95	0	\N	\N	\N	\N	random	912	901	\N	ladder	-1	f	f
95	1	3	3	1	Settled	\N	879	901	\N	ladder	1	f	f
96	0	3	3	1	Settled	\N	901	882	\N	ladder	-1	f	f
96	1	\N	\N	\N	\N	random	901	911	\N	ladder	1	f	f
97	0	\N	\N	\N	\N	random	911	900	\N	ladder	-1	f	f
97	1	3	3	1	Settled	\N	882	902	\N	ladder	1	f	f
98	0	3	3	1	Settled	\N	902	884	\N	ladder	-1	f	f
98	1	\N	\N	\N	\N	random	900	911	\N	ladder	1	f	f
99	0	\N	\N	\N	\N	random	911	899	\N	ladder	-1	f	f
99	1	3	3	1	Settled	\N	884	902	\N	ladder	1	f	f
100	0	3	3	1	Settled	\N	902	886	\N	ladder	-1	f	f
100	1	\N	\N	\N	\N	random	899	910	\N	ladder	1	f	f
101	0	\N	\N	\N	\N	random	910	899	\N	ladder	-1	f	f
101	1	3	3	1	Settled	\N	886	903	\N	ladder	1	f	f
102	0	3	3	1	Settled	\N	903	887	\N	ladder	-1	f	f
102	1	\N	\N	\N	\N	random	899	909	\N	ladder	1	f	f
103	0	\N	\N	\N	\N	random	909	898	\N	ladder	-1	f	f
103	1	3	3	1	Settled	\N	887	903	\N	ladder	1	f	f
104	0	3	3	1	Settled	\N	903	918	\N	ladder	1	f	f
104	1	\N	\N	\N	\N	random	898	888	\N	ladder	-1	f	f
105	0	\N	\N	\N	\N	random	888	899	\N	ladder	1	f	f
105	1	3	3	1	Settled	\N	918	902	\N	ladder	-1	f	f
106	0	3	3	1	Settled	\N	902	916	\N	ladder	1	f	f
106	1	\N	\N	\N	\N	random	899	889	\N	ladder	-1	f	f
107	0	\N	\N	\N	\N	random	889	900	\N	ladder	1	f	f
107	1	3	3	1	Settled	\N	916	901	\N	ladder	-1	f	f
108	0	3	3	1	Settled	\N	901	915	\N	ladder	1	f	f
108	1	\N	\N	\N	\N	random	900	890	\N	ladder	-1	f	f
109	0	\N	\N	\N	\N	random	890	901	\N	ladder	1	f	f
109	1	3	3	1	Settled	\N	915	900	\N	ladder	-1	f	f
110	0	4	7	1	Forfeiting	\N	1500	1326	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	ladder	-1	f	f
110	1	\N	\N	\N	\N	dfs	1502	1510	\N	ladder	1	f	f
111	0	\N	\N	\N	\N	dfs	1510	1515	\N	ladder	1	f	f
111	1	4	7	1	Forfeiting	\N	1326	1260	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	ladder	-1	f	f
112	0	4	7	1	Forfeiting	\N	1260	1162	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	ladder	-1	f	f
112	1	\N	\N	\N	\N	flood	1299	1307	\N	ladder	1	f	f
113	0	\N	\N	\N	\N	flood	1307	1314	\N	ladder	1	f	f
152	1	5	9	1	Settling	\N	429	425	\N	ladder	-1	f	f
113	1	4	7	1	Forfeiting	\N	1162	1094	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	ladder	-1	f	f
114	0	4	7	1	Forfeiting	\N	1094	930	{"problem":{"thrown":{"value":"not written yet"}},"at":{"line":1,"column":19},"stack":[]}	ladder	-1	f	f
114	1	3	3	1	Settled	\N	900	916	\N	ladder	1	f	f
115	0	3	5	1	Left	\N	1500	1207	\N	ladder	-1	f	f
115	1	\N	\N	\N	\N	flood	1314	1324	\N	ladder	1	f	f
116	0	\N	\N	\N	\N	flood	1324	1331	\N	ladder	1	f	f
116	1	3	5	1	Left	\N	1207	1117	\N	ladder	-1	f	f
117	0	3	6	1	Placing	\N	1500	1220	\N	ladder	-1	f	f
117	1	\N	\N	\N	\N	flood	1331	1341	\N	ladder	1	f	f
118	0	\N	\N	\N	\N	flood	1341	1348	\N	ladder	1	f	f
118	1	3	6	1	Placing	\N	1220	1132	\N	ladder	-1	f	f
119	0	5	9	1	Settling	\N	1500	1332	\N	ladder	-1	f	f
119	1	\N	\N	\N	\N	dfs	1515	1522	\N	ladder	1	f	f
120	0	\N	\N	\N	\N	dfs	1522	1527	\N	ladder	1	f	f
120	1	5	9	1	Settling	\N	1332	1267	\N	ladder	-1	f	f
121	0	5	9	1	Settling	\N	1267	1180	\N	ladder	-1	f	f
121	1	\N	\N	\N	\N	flood	1348	1356	\N	ladder	1	f	f
122	0	\N	\N	\N	\N	flood	1356	1361	\N	ladder	1	f	f
122	1	5	9	1	Settling	\N	1180	1119	\N	ladder	-1	f	f
123	0	5	9	1	Settling	\N	1119	952	\N	ladder	-1	f	f
123	1	3	3	1	Settled	\N	916	933	\N	ladder	1	f	f
124	0	3	3	1	Settled	\N	933	944	\N	ladder	1	f	f
124	1	5	9	1	Settling	\N	952	849	\N	ladder	-1	f	f
125	0	5	9	1	Settling	\N	849	778	\N	ladder	-1	f	f
125	1	3	3	1	Settled	\N	944	953	\N	ladder	1	f	f
126	0	3	3	1	Settled	\N	953	960	\N	ladder	1	f	f
126	1	5	9	1	Settling	\N	778	727	\N	ladder	-1	f	f
127	0	5	9	1	Settling	\N	727	678	\N	ladder	-1	f	f
127	1	\N	\N	\N	\N	random	901	906	\N	ladder	1	f	f
128	0	\N	\N	\N	\N	random	906	911	\N	ladder	1	f	f
128	1	5	9	1	Settling	\N	678	640	\N	ladder	-1	f	f
129	0	5	9	1	Settling	\N	640	615	\N	ladder	-1	f	f
129	1	3	3	1	Settled	\N	960	964	\N	ladder	1	f	f
130	0	3	3	1	Settled	\N	964	968	\N	ladder	1	f	f
130	1	5	9	1	Settling	\N	615	594	\N	ladder	-1	f	f
131	0	5	9	1	Settling	\N	594	572	\N	ladder	-1	f	f
131	1	\N	\N	\N	\N	random	911	914	\N	ladder	1	f	f
132	0	\N	\N	\N	\N	random	914	917	\N	ladder	1	f	f
132	1	5	9	1	Settling	\N	572	554	\N	ladder	-1	f	f
133	0	5	9	1	Settling	\N	554	538	\N	ladder	-1	f	f
133	1	\N	\N	\N	\N	random	917	920	\N	ladder	1	f	f
134	0	\N	\N	\N	\N	random	920	922	\N	ladder	1	f	f
134	1	5	9	1	Settling	\N	538	524	\N	ladder	-1	f	f
135	0	5	9	1	Settling	\N	524	513	\N	ladder	-1	f	f
135	1	\N	\N	\N	\N	random	922	925	\N	ladder	1	f	f
136	0	\N	\N	\N	\N	random	925	927	\N	ladder	1	f	f
136	1	5	9	1	Settling	\N	513	502	\N	ladder	-1	f	f
137	0	5	9	1	Settling	\N	502	495	\N	ladder	-1	f	f
137	1	3	3	1	Settled	\N	968	970	\N	ladder	1	f	f
138	0	3	3	1	Settled	\N	970	972	\N	ladder	1	f	f
138	1	5	9	1	Settling	\N	495	488	\N	ladder	-1	f	f
139	0	3	3	1	Settled	\N	972	974	\N	ladder	1	f	f
139	1	5	9	1	Settling	\N	488	481	\N	ladder	-1	f	f
140	0	5	9	1	Settling	\N	481	474	\N	ladder	-1	f	f
140	1	\N	\N	\N	\N	random	927	929	\N	ladder	1	f	f
141	0	\N	\N	\N	\N	random	929	931	\N	ladder	1	f	f
141	1	5	9	1	Settling	\N	474	467	\N	ladder	-1	f	f
142	0	5	9	1	Settling	\N	467	461	\N	ladder	-1	f	f
142	1	3	3	1	Settled	\N	974	975	\N	ladder	1	f	f
143	0	3	3	1	Settled	\N	975	960	\N	ladder	-1	f	f
143	1	\N	\N	\N	\N	random	931	944	\N	ladder	1	f	f
144	0	\N	\N	\N	\N	random	944	933	\N	ladder	-1	f	f
144	1	3	3	1	Settled	\N	960	973	\N	ladder	1	f	f
145	0	5	9	1	Settling	\N	461	456	\N	ladder	-1	f	f
145	1	3	3	1	Settled	\N	973	974	\N	ladder	1	f	f
146	0	3	3	1	Settled	\N	974	976	\N	ladder	1	f	f
146	1	5	9	1	Settling	\N	456	452	\N	ladder	-1	f	f
147	0	5	9	1	Settling	\N	452	446	\N	ladder	-1	f	f
147	1	\N	\N	\N	\N	random	933	935	\N	ladder	1	f	f
148	0	\N	\N	\N	\N	random	935	936	\N	ladder	1	f	f
148	1	5	9	1	Settling	\N	446	441	\N	ladder	-1	f	f
149	0	5	9	1	Settling	\N	441	437	\N	ladder	-1	f	f
149	1	3	3	1	Settled	\N	976	977	\N	ladder	1	f	f
150	0	3	3	1	Settled	\N	977	979	\N	ladder	1	f	f
150	1	5	9	1	Settling	\N	437	433	\N	ladder	-1	f	f
151	0	5	9	1	Settling	\N	433	429	\N	ladder	-1	f	f
151	1	3	3	1	Settled	\N	979	980	\N	ladder	1	f	f
152	0	3	3	1	Settled	\N	980	982	\N	ladder	1	f	f
153	0	5	9	1	Settling	\N	425	422	\N	ladder	-1	f	f
153	1	3	3	1	Settled	\N	982	983	\N	ladder	1	f	f
154	0	3	3	1	Settled	\N	983	984	\N	ladder	1	f	f
154	1	5	9	1	Settling	\N	422	418	\N	ladder	-1	f	f
155	0	5	9	1	Settling	\N	418	414	\N	ladder	-1	f	f
155	1	\N	\N	\N	\N	random	936	938	\N	ladder	1	f	f
156	0	\N	\N	\N	\N	random	938	939	\N	ladder	1	f	f
156	1	5	9	1	Settling	\N	414	410	\N	ladder	-1	f	f
157	0	5	9	1	Settling	\N	410	407	\N	ladder	-1	f	f
157	1	\N	\N	\N	\N	random	939	940	\N	ladder	1	f	f
158	0	\N	\N	\N	\N	random	940	942	\N	ladder	1	f	f
158	1	5	9	1	Settling	\N	407	403	\N	ladder	-1	f	f
159	0	5	9	1	Settling	\N	403	400	\N	ladder	-1	f	f
159	1	3	3	1	Settled	\N	984	986	\N	ladder	1	f	f
160	0	3	3	1	Settled	\N	986	987	\N	ladder	1	f	f
160	1	5	9	1	Settling	\N	400	397	\N	ladder	-1	f	f
161	0	1	\N	\N	\N	\N	1500	\N	\N	live	\N	f	f
161	1	\N	\N	\N	\N	random	\N	\N	\N	live	\N	f	f
162	0	\N	\N	\N	\N	random	\N	\N	\N	tournament	1	f	f
162	1	3	3	1	Settled	\N	\N	\N	\N	tournament	-1	f	f
163	0	3	3	1	Settled	\N	\N	\N	\N	tournament	1	f	f
163	1	\N	\N	\N	\N	random	\N	\N	\N	tournament	-1	f	f
164	0	1	\N	\N	\N	\N	1500	\N	\N	live	\N	f	f
164	1	\N	\N	\N	\N	random	\N	\N	\N	live	\N	f	f
\.


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.games (id, map, a_steps, b_steps, loser, reason, seed, budget, rated, started_at, kind) FROM stdin;
1	11111111111111100011000000011001000000001110000000000001100100000000111000001100000110010100101001100000110000011100000000100110000000000001110000000010011000000011000111111111111111	3	1	all	crash	1520535839445363	1000000	t	2026-12-29 02:27:01.96+00	live
2	11111111111111101000000000011000000000000110001001000101100000010100011000011100000110000100100001100000111000011000101000000110100010010001100000000000011000000000010111111111111111			B	resign	5006378847788421	1000000	t	2026-12-29 02:27:05.176+00	live
3	11111111111111100000000011011000000001000110000100000101100000100100011000100010000111000000000011100001000100011000100100000110100000100001100010000000011011000000000111111111111111			B	resign	925939143560027	1000000	t	2026-12-29 02:27:05.208+00	live
4	11111111111111110000011000011100000001001110000000101001100000010000011000000000000111000000000011100000000000011000001000000110010100000001110010000000111000011000001111111111111111	1	1	B	crash	7217316906406116	1000000	t	2026-12-29 02:27:05.247+00	live
5	11111111111111100000000000011010000000001111010100000001101000011000011000000000000110010011001001100000000000011000011000010110000000101011110000000001011000000000000111111111111111			A	resign	3045928601229944	1000000	f	2026-12-29 02:27:08.463+00	live
6	11111111111111101000000010011000100010001110000000000001100000101000011000100000011110000000000001111000000100011000010100000110000000000001110001000100011001000000010111111111111111			A	resign	3815951386981002	1000000	f	2026-12-29 02:27:08.502+00	live
7	11111111111111100000100001011100000000000110001100010001101100000000111100000000000110000000000001100000000000111100000000110110001000110001100000000000111010000100000111111111111111			A	resign	8719822289879566	1000000	f	2026-12-29 02:27:08.531+00	live
8	11111111111111100000000101011000000000000110010000000001100000100001011100100010000110100011000101100001000100111010000100000110000000001001100000000000011010100000000111111111111111			A	resign	2128979657289298	1000000	f	2026-12-29 02:27:08.555+00	live
9	11111111111111100000100000011001000000000110000000000001100001010101011010000100001110010000001001110000100001011010101010000110000000000001100000000010011000000100000111111111111111			A	resign	4834202056669860	1000000	f	2026-12-29 02:27:08.593+00	live
10	11111111111111100010100000011000000000000110000010100101100000000000111100000010000110000111100001100001000000111100000000000110100101000001100000000000011000000101000111111111111111			A	timeout	7327651070409816	1000000	f	2026-12-29 02:27:08.638+00	live
11	11111111111111100000000000011000000000001110010000100011100001100000011010000011000110000100100001100011000001011000000110000111000100001001110000000000011000000000000111111111111111	1	1	B	crash	4477433911443045	1000000	f	2026-12-29 02:27:13.659+00	live
12	11111111111111110000000010011010000000100111100000000001100000000000011000101001000110000100100001100010010100011000000000000110000000000111100100000001011001000000001111111111111111	3	1	all	crash	8629270540504575	1000000	f	2026-12-29 02:27:13.874+00	live
13	11111111111111100000000100011001001000001110000000100001100001000001011000010000100110001000010001100100001000011010000010000110000100000001110000010010011000100000000111111111111111	1	1	B	crash	7787338544630185	1000000	f	2026-12-29 02:27:14.1+00	live
14	11111111111111100000000000011100000000000110000000000001100010000000011000010000000110000000000001100000001000011000000001000110000000000001100000000000111000000000000111111111111111			B	resign	6993402374929267	1000000	f	2026-12-29 02:27:14.33+00	live
15	11111111111111101010100000011000100001000110000000000001100000100100011000010000010111000000000011101000001000011000100100000110000000000001100010000100011000000101010111111111111111			A	bot_error	7017281057932149	1000000	f	2026-12-29 02:27:14.759+00	live
16	11111111111111101001000000011000010000001110100000000001110011100000011000010000000110000000000001100000001000011000000111001110000000000101110000001000011000000010010111111111111111			A	bot_error	4616435994991314	1000000	f	2026-12-29 02:27:14.99+00	live
17	11111111111111100000100001011000000100000110000000100001100010000000011101000100000111010000001011100000100010111000000001000110000100000001100000100000011010000100000111111111111111			A	bot_error	1893922840663117	1000000	f	2026-12-29 02:27:15.22+00	live
18	11111111111111110100000000011000000000010110000000001101111000000100111000000000000110010000001001100000000000011100100000011110110000000001101000000000011000000000101111111111111111			A	bot_error	3947204355869059	1000000	f	2026-12-29 02:27:15.453+00	live
19	11111111111111100011000000011100001000000110100000000001100100000001011000100110000110000000000001100001100100011010000000100110000000000101100000010000111000000011000111111111111111			A	bot_error	8756401568276186	1000000	f	2026-12-29 02:27:15.691+00	live
20	11111111111111101000000000011000000000010110010000000001111001000000011001000001000111000011000011100010000010011000000010011110000000001001101000000000011000000000010111111111111111			A	bot_error	3573291645432981	1000000	f	2026-12-29 02:27:15.927+00	live
21	11111111111111101000000000011010011000000110010000000011100010000000011000000000010110011000011001101000000000011000000001000111000000001001100000011001011000000000010111111111111111			A	bot_error	751720872151300	1000000	f	2026-12-29 02:27:16.162+00	live
22	11111111111111100000011000011010100010000111001000000001100001000000011000000000001110001000010001110000000000011000000010000110000000010011100001000101011000011000000111111111111111			A	bot_error	6021688164184286	1000000	f	2026-12-29 02:27:16.397+00	live
23	11111111111111100000000010011010100100000110000000100011100001000000011000100000100110000100100001100100000100011000000010000111000100000001100000100101011001000000000111111111111111			A	bot_error	7823109191378791	1000000	f	2026-12-29 02:27:16.635+00	live
24	11111111111111100000001000011000101100000110001000000011111000000000011010000000000110100000000101100000000001011000000000011111000000010001100000110100011000010000000111111111111111			A	bot_error	6680072860521294	1000000	f	2026-12-29 02:27:16.863+00	live
25	11111111111111100000000000011000000001000110000000000001100101000000011000000011010111101011010111101011000000011000000010100110000000000001100010000000011000000000000111111111111111			A	bot_error	1392811915303386	1000000	f	2026-12-29 02:27:17.09+00	live
26	11111111111111100101010000011000001000000110101001000001100001000000011100000000000110010000001001100000000000111000000010000110000010010101100000010000011000001010100111111111111111			A	bot_error	4184185985999624	1000000	f	2026-12-29 02:27:17.324+00	live
27	11111111111111111010010000011000001100000110000000000001100000000001011100100000010110000000000001101000000100111010000000000110000000000001100000110000011000001001011111111111111111			A	bot_error	5410084922085696	1000000	f	2026-12-29 02:27:17.558+00	live
28	11111111111111100000100000011000010000000110001000000011100000101101011010000000000110000100100001100000000001011010110100000111000000010001100000001000011000000100000111111111111111			A	bot_error	8358386534823635	1000000	f	2026-12-29 02:27:17.795+00	live
29	11111111111111101100000000011010100000100110001000110011100000000000011000000000000110000011000001100000000000011000000000000111001100010001100100000101011000000000110111111111111111			A	bot_error	6583475087121350	1000000	f	2026-12-29 02:27:18.038+00	live
30	11111111111111110000000100011000100011000110010000000001101001000000011010000000000110100000000101100000000001011000000010010110000000001001100011000100011000100000001111111111111111			A	bot_error	7456289012031464	1000000	f	2026-12-29 02:27:18.283+00	live
31	11111111111111100000100100011000000011001110010000000001100000000000011000100000100111100000000111100100000100011000000000000110000000001001110011000000011000100100000111111111111111			A	bot_error	3142356208388332	1000000	f	2026-12-29 02:27:18.526+00	live
32	11111111111111100000000000011000000011000110000100100101110000100000111010000001000110000000000001100010000001011100000100001110100100100001100011000000011000000000000111111111111111			A	bot_error	2997044530735618	1000000	f	2026-12-29 02:27:18.76+00	live
33	11111111111111100100001000011000100000000111000101100001100010000000011100000000000110000011000001100000000000111000000001000110000110100011100000000100011000010000100111111111111111			A	bot_error	8612474460163105	1000000	f	2026-12-29 02:27:18.989+00	live
34	11111111111111100010010000011000000000000110000000000011100000101000011100001000000110010111101001100000010000111000010100000111000000000001100000000000011000001001000111111111111111			A	bot_error	4944315278909438	1000000	f	2026-12-29 02:27:19.225+00	live
35	11111111111111100000010000011000010100000110000100100001110010001000011000100000100110000000000001100100000100011000010001001110000100100001100000101000011000001000000111111111111111			A	bot_error	4677024280002496	1000000	f	2026-12-29 02:27:19.453+00	live
36	11111111111111100000000000011100000001001110101000100001100001100000111000001000000110000000000001100000010000011100000110000110000100010101110010000000111000000000000111111111111111			A	bot_error	5979260017797683	1000000	f	2026-12-29 02:27:19.682+00	live
37	11111111111111110000000000011010000000000110100100000001101000001000011011001001000110000000000001100010010011011000010000010110000000100101100000000001011000000000001111111111111111			A	bot_budget	6331372271372484	1000000	f	2026-12-29 02:27:19.911+00	live
38	11111111111111100000000010011011000000000110000000000011100100000101011010100000000110000011000001100000000101011010100000100111000000000001100000000011011001000000000111111111111111			A	bot_time	8113415070277155	1000000	f	2026-12-29 02:27:20.139+00	live
39	11111111111111100000001000011000101000010110000000000001100000000000011100011000010111000100100011101000011000111000000000000110000000000001101000010100011000010000000111111111111111			A	bot_memory	4468155208244300	1000000	f	2026-12-29 02:27:22.31+00	live
40	11111111111111100100000000011110010000000110000001000101110000000000011100000100000110010000001001100000100000111000000000001110100010000001100000001001111000000000100111111111111111			A	bot_memory	269511598030477	1000000	f	2026-12-29 02:27:22.535+00	live
41	11111111111111100000001010011000000000010110101000000101101010000000011000000100100110000000000001100100100000011000000001010110100000010101101000000000011001010000000111111111111111			A	bot_memory	3248019630210641	1000000	f	2026-12-29 02:27:22.76+00	live
42	11111111111111100001000010011110000100000110000000000111100010000100011000000000000111000000000011100000000000011000100001000111100000000001100000100001111001000010000111111111111111			A	bot_memory	470604308712713	1000000	f	2026-12-29 02:27:22.989+00	live
43	11111111111111100010100101011000000000100111100000000001100010100000011010000000000110000000000001100000000001011000000101000110000000000111100100000000011010100101000111111111111111			A	bot_memory	862249613508478	1000000	f	2026-12-29 02:27:23.24+00	live
44	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111	0	1	B	crash	8058067992909983	1000000	f	2026-12-29 02:27:23.639+00	tournament
45	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111			B	bot_error	8058067992909983	1000000	f	2026-12-29 02:27:23.651+00	tournament
46	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111			A	bot_error	8058067992909983	1000000	f	2026-12-29 02:27:23.666+00	tournament
47	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111			B	bot_error	8058067992909983	1000000	f	2026-12-29 02:27:23.672+00	tournament
48	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111	3	2	A	crash	8058067992909983	1000000	f	2026-12-29 02:27:23.68+00	tournament
49	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111	0011110122101010	2232212222223000	B	crash	8058067992909983	1000000	f	2026-12-29 02:27:23.699+00	tournament
50	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111	3	3	A	crash	8058067992909983	1000000	f	2026-12-29 02:27:23.704+00	tournament
51	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111			A	bot_error	8058067992909983	1000000	f	2026-12-29 02:27:23.719+00	tournament
52	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111			B	bot_error	8058067992909983	1000000	f	2026-12-29 02:27:23.732+00	tournament
53	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111			A	bot_error	8058067992909983	1000000	f	2026-12-29 02:27:23.735+00	tournament
54	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111	0	1	B	crash	8058067992909983	1000000	f	2026-12-29 02:27:23.747+00	tournament
55	11111111111111100001001000011000010000010110011000000001101000000000111000001010000110000000000001100001010000011100000000010110000000011001101000001000011000010010000111111111111111	0010000101101001	3332232111030030	B	crash	8058067992909983	1000000	f	2026-12-29 02:27:23.758+00	tournament
56	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	1	1	B	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.856+00	tournament
57	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	1	1	B	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.86+00	tournament
58	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	1000101111000301122122322101211	3221222300303003230323222121000	B	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.882+00	tournament
59	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	10030110100011101212222110010003330030	32212223003030032303223030322121110103	A	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.906+00	tournament
60	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	3	3	A	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.912+00	tournament
61	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	3	3	A	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.926+00	tournament
62	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	1000000000101211011122110010	3221223032303003232122303322	A	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.941+00	tournament
63	11111111111111101001000010011000000000101110000000000001110000000000011101000000000110010100101001100000000010111000000000001110000000000001110100000000011001000010010111111111111111	10000000001012110	32232112232221220	B	crash	7110673724502679	1000000	f	2026-12-29 02:27:23.958+00	tournament
64	11111111111111101000001001011000000000000110000000000001101001001100011000000000001110101000010101110000000000011000110010010110000000000001100000000000011010010000010111111111111111	00121101101001212222100001100	22233000322303232232233000000	A	crash	6989207598910229	1000000	t	2026-12-29 02:27:24.618+00	ladder
65	11111111111111101000001001011000000000000110000000000001101001001100011000000000001110101000010101110000000000011000110010010110000000000001100000000000011010010000010111111111111111	00011232121001110000	22303233303333011110	B	crash	6989207598910229	1000000	t	2026-12-29 02:27:24.726+00	ladder
66	11111111111111100000001000011000000000100111100000011011110000000000011000000100010110000000000001101000100000011000000000001111011000000111100100000000011000010000000111111111111111	1030	3332	A	crash	4690951945457721	1000000	t	2026-12-29 02:27:24.752+00	ladder
67	11111111111111100000001000011000000000100111100000011011110000000000011000000100010110000000000001101000100000011000000000001111011000000111100100000000011000010000000111111111111111	11101111103033230030301103332322	23033232222230300030032230330110	B	crash	4690951945457721	1000000	t	2026-12-29 02:27:24.778+00	ladder
68	11111111111111110000000000011001000000000111000000000111110000000000111000010000000110011000011001100000001000011100000000001111100000000011100000000010011000000000001111111111111111	01112330	33332210	A	crash	3132370941599545	1000000	t	2026-12-29 02:27:24.795+00	ladder
69	11111111111111110000000000011001000000000111000000000111110000000000111000010000000110011000011001100000001000011100000000001111100000000011100000000010011000000000001111111111111111	1111	3210	B	crash	3132370941599545	1000000	t	2026-12-29 02:27:24.809+00	ladder
70	11111111111111101000101000011000000001000111000000000001100010100001011000000000000110000111100001100000000000011010000101000110000000000011100010000000011000010100010111111111111111	012110	322122	A	crash	2828398521685056	1000000	t	2026-12-29 02:27:24.828+00	ladder
71	11111111111111101000101000011000000001000111000000000001100010100001011000000000000110000111100001100000000000011010000101000110000000000011100010000000011000010100010111111111111111	103000011101	230322330300	B	crash	2828398521685056	1000000	t	2026-12-29 02:27:24.847+00	ladder
72	11111111111111100000000010011000100000000110000001000001110000100001011000010010000111000100100011100001001000011010000100001110000010000001100000000100011001000000000111111111111111	01012121012101211110030003322123322300	32333330333321211232232332221110122100	B	crash	3020780108537357	1000000	t	2026-12-29 02:27:24.883+00	ladder
73	11111111111111100000000010011000100000000110000001000001110000100001011000010010000111000100100011100001001000011010000100001110000010000001100000000100011001000000000111111111111111	01012121012101211110030003322123322300	32333330333321211232232332221110122100	B	crash	3020780108537357	1000000	t	2026-12-29 02:27:24.902+00	ladder
74	11111111111111100000000100011100000001000110000010010001110001001000011000001001000110000000000001100010010000011000010010001110001001000001100010000000111000100000000111111111111111	100103301030100101110	222332123332121012210	B	crash	6088299700309007	1000000	t	2026-12-29 02:27:24.927+00	ladder
75	11111111111111100000000100011100000001000110000010010001110001001000011000001001000110000000000001100010010000011000010010001110001001000001100010000000111000100000000111111111111111	100103301030100101110	222332123332121012210	B	crash	6088299700309007	1000000	t	2026-12-29 02:27:24.958+00	ladder
76	11111111111111101010000000011000000100000110101100001011100000000000011000000000010110000100100001101000000000011000000000000111010000110101100000100000011000000001010111111111111111	011211001003230032232232110	233033212333223333230011110	B	crash	2746431532194709	1000000	t	2026-12-29 02:27:24.986+00	ladder
77	11111111111111101010000000011000000100000110101100001011100000000000011000000000010110000100100001101000000000011000000000000111010000110101100000100000011000000001010111111111111111	011211001003230032232232110	233033212333223333230011110	B	crash	2746431532194709	1000000	t	2026-12-29 02:27:25.003+00	ladder
78	11111111111111100000000010011010000000010110000000010001101001001100011000000010010110000000000001101001000000011000110010010110001000000001101000000001011001000000000111111111111111	10	30	all	crash	4056632012006159	1000000	t	2026-12-29 02:27:25.031+00	ladder
79	11111111111111100000000010011010000000010110000000010001101001001100011000000010010110000000000001101001000000011000110010010110001000000001101000000001011001000000000111111111111111	10	30	all	crash	4056632012006159	1000000	t	2026-12-29 02:27:25.081+00	ladder
80	11111111111111100100010000011000000100000110001010100001110000001000011000000000010110010000001001101000000000011000010000001110000101010001100000100000011000001000100111111111111111	00012123211103000	22222322230033210	B	crash	1342187377493459	1000000	t	2026-12-29 02:27:25.098+00	ladder
81	11111111111111100100010000011000000100000110001010100001110000001000011000000000010110010000001001101000000000011000010000001110000101010001100000100000011000001000100111111111111111	00012123211103000	22222322230033210	B	crash	1342187377493459	1000000	t	2026-12-29 02:27:25.117+00	ladder
82	11111111111111100001000010011000001000110110000001000001100100100000011000010000000110010000001001100000001000011000000100100110000010000001101100010000011001000010000111111111111111	000000010301030	222223000333221	A	crash	805626562589666	1000000	t	2026-12-29 02:27:25.15+00	ladder
83	11111111111111100001000010011000001000110110000001000001100100100000011000010000000110010000001001100000001000011000000100100110000010000001101100010000011001000010000111111111111111	000000010301030	222223000333221	A	crash	805626562589666	1000000	t	2026-12-29 02:27:25.162+00	ladder
84	11111111111111100100000000011000000000000110010000011001101000100001011100000000001111000000000011110000000000111010000100010110011000001001100000000000011000000000100111111111111111	111103	233010	B	crash	3259178391496025	1000000	t	2026-12-29 02:27:25.183+00	ladder
85	11111111111111100100000000011000000000000110010000011001101000100001011100000000001111000000000011110000000000111010000100010110011000001001100000000000011000000000100111111111111111	111103	233010	B	crash	3259178391496025	1000000	t	2026-12-29 02:27:25.198+00	ladder
86	11111111111111100000001000011001000000100110100010000001100000010000011010000010000110100011000101100001000001011000001000000110000001000101100100000010011000010000000111111111111111	0011030320	2321233033	A	crash	2289072839247213	1000000	t	2026-12-29 02:27:25.225+00	ladder
87	11111111111111100000001000011001000000100110100010000001100000010000011010000010000110100011000101100001000001011000001000000110000001000101100100000010011000010000000111111111111111	0011030320	2321233033	A	crash	2289072839247213	1000000	t	2026-12-29 02:27:25.249+00	ladder
88	11111111111111100001000000011000000000000110001001000001111101001001011000000000100110000000000001100100000000011010010010111110000010010001100000000000011000000010000111111111111111	1110300101	2222223000	B	crash	6842291476257316	1000000	t	2026-12-29 02:27:25.267+00	ladder
89	11111111111111100001000000011000000000000110001001000001111101001001011000000000100110000000000001100100000000011010010010111110000010010001100000000000011000000010000111111111111111	1110300101	2222223000	B	crash	6842291476257316	1000000	t	2026-12-29 02:27:25.294+00	ladder
90	11111111111111100000000000011100000101010111100001101001100000000000011000000000000110000100100001100000000000011000000000000110010110000111101010100000111000000000000111111111111111	1100	3320	all	crash	4771836385434087	1000000	t	2026-12-29 02:27:25.311+00	ladder
91	11111111111111100000000000011100000101010111100001101001100000000000011000000000000110000100100001100000000000011000000000000110010110000111101010100000111000000000000111111111111111	1100	3320	all	crash	4771836385434087	1000000	t	2026-12-29 02:27:25.327+00	ladder
92	11111111111111101001000000011000100100000110000000000001100000010000011010101011000110000000000001100011010101011000001000000110000000000001100000100100011000000010010111111111111111	00121211110033230010	23222232212100000300	A	crash	6562631663745363	1000000	t	2026-12-29 02:27:25.355+00	ladder
93	11111111111111101001000000011000100100000110000000000001100000010000011010101011000110000000000001100011010101011000001000000110000000000001100000100100011000000010010111111111111111	00121211110033230010	23222232212100000300	A	crash	6562631663745363	1000000	t	2026-12-29 02:27:25.382+00	ladder
94	11111111111111111000010000011000010110010110000000100001100000000000011000100000000110000100100001100000000100011000000000000110000100000001101001101000011000001000011111111111111111	110012210	223212323	A	crash	7800227130309649	1000000	t	2026-12-29 02:27:25.414+00	ladder
95	11111111111111111000010000011000010110010110000000100001100000000000011000100000000110000100100001100000000100011000000000000110000100000001101001101000011000001000011111111111111111	110012210	223212323	A	crash	7800227130309649	1000000	t	2026-12-29 02:27:25.426+00	ladder
96	11111111111111110011000010011000000000001110100000000101110000000000011010001000000110000000000001100000010001011000000000001110100000000101110000000000011001000011001111111111111111	101010121111100320	323222101223333223	A	crash	5614649491889191	1000000	t	2026-12-29 02:27:25.458+00	ladder
97	11111111111111110011000010011000000000001110100000000101110000000000011010001000000110000000000001100000010001011000000000001110100000000101110000000000011001000011001111111111111111	101010121111100320	323222101223333223	A	crash	5614649491889191	1000000	t	2026-12-29 02:27:25.492+00	ladder
98	11111111111111100001010100011000000000000110101100001001100000001000011000010100000110000000000001100000101000011000010000000110010000110101100000000000011000101010000111111111111111	000000012122233212123300	321232332111222222333011	A	crash	2843541937645158	1000000	t	2026-12-29 02:27:25.53+00	ladder
99	11111111111111100001010100011000000000000110101100001001100000001000011000010100000110000000000001100000101000011000010000000110010000110101100000000000011000101010000111111111111111	000000012122233212123300	321232332111222222333011	A	crash	2843541937645158	1000000	t	2026-12-29 02:27:25.567+00	ladder
100	11111111111111100000000001011100000010010111000000000001100000000101011000011001000110000000000001100010011000011010100000000110000000000011101001000000111010000000000111111111111111	0011122300	2222230322	A	crash	2862228707554340	1000000	t	2026-12-29 02:27:25.584+00	ladder
101	11111111111111100000000001011100000010010111000000000001100000000101011000011001000110000000000001100010011000011010100000000110000000000011101001000000111010000000000111111111111111	0011122300	2222230322	A	crash	2862228707554340	1000000	t	2026-12-29 02:27:25.594+00	ladder
102	11111111111111101001000000011011000000100110000000000011100000000000011000100000100110100011000101100100000100011000000000000111000000000001100100000011011000000010010111111111111111	1030	2303	A	crash	2903799639927317	1000000	t	2026-12-29 02:27:25.607+00	ladder
103	11111111111111101001000000011011000000100110000000000011100000000000011000100000100110100011000101100100000100011000000000000111000000000001100100000011011000000010010111111111111111	1030	2303	A	crash	2903799639927317	1000000	t	2026-12-29 02:27:25.611+00	ladder
104	11111111111111100000000000011000100001000110000011000011100100011000011000000000100110100000000101100100000000011000011000100111000011000001100010000100011000000000000111111111111111	01210003	23230010	B	crash	5507412574858424	1000000	t	2026-12-29 02:27:25.621+00	ladder
105	11111111111111100000000000011000100001000110000011000011100100011000011000000000100110100000000101100100000000011000011000100111000011000001100010000100011000000000000111111111111111	01210003	23230010	B	crash	5507412574858424	1000000	t	2026-12-29 02:27:25.628+00	ladder
106	11111111111111100100000100011000000000000111101100000001100000010000011010110000000110000000000001100000001101011000001000000110000000110111100000000000011000100000100111111111111111	101000301122123212111	323233303011211012100	B	crash	2183929901987478	1000000	t	2026-12-29 02:27:25.637+00	ladder
107	11111111111111100100000100011000000000000111101100000001100000010000011010110000000110000000000001100000001101011000001000000110000000110111100000000000011000100000100111111111111111	101000301122123212111	323233303011211012100	B	crash	2183929901987478	1000000	t	2026-12-29 02:27:25.643+00	ladder
108	11111111111111110000000100011000000000100110100001000001110000000000011000000000010111011000011011101000000000011000000000001110000010000101100100000000011000100000001111111111111111	100	330	B	crash	7108718060318843	1000000	t	2026-12-29 02:27:25.655+00	ladder
109	11111111111111110000000100011000000000100110100001000001110000000000011000000000010111011000011011101000000000011000000000001110000010000101100100000000011000100000001111111111111111	100	330	B	crash	7108718060318843	1000000	t	2026-12-29 02:27:25.663+00	ladder
110	11111111111111100001000010011010000000000110000010000001100001000010011000000000110111000011000011101100000000011001000010000110000001000001100000000001011001000010000111111111111111			A	bot_error	1181813687650131	1000000	t	2026-12-29 02:27:25.681+00	ladder
111	11111111111111100001000010011010000000000110000010000001100001000010011000000000110111000011000011101100000000011001000010000110000001000001100000000001011001000010000111111111111111			B	bot_error	1181813687650131	1000000	t	2026-12-29 02:27:25.695+00	ladder
112	11111111111111100100000000011000100000000110100100000001110001000000111001001010000110000000000001100001010010011100000010001110000000100101100000000100011000000000100111111111111111			A	bot_error	6532435870900293	1000000	t	2026-12-29 02:27:25.707+00	ladder
113	11111111111111100100000000011000100000000110100100000001110001000000111001001010000110000000000001100001010010011100000010001110000000100101100000000100011000000000100111111111111111			B	bot_error	6532435870900293	1000000	t	2026-12-29 02:27:25.718+00	ladder
114	11111111111111100000001001011000000000000111000001010001101000000000111100010001000110000000000001100010001000111100000000010110001010000011100000000000011010010000000111111111111111			A	bot_error	5608642980273085	1000000	t	2026-12-29 02:27:25.734+00	ladder
115	11111111111111110010001000011000000110010110011001000001100000000000011000000100000110000000000001100000100000011000000000000110000010011001101001100000011000010001001111111111111111	3	3	A	crash	5548170696363564	1000000	t	2026-12-29 02:27:25.939+00	ladder
116	11111111111111110010001000011000000110010110011001000001100000000000011000000100000110000000000001100000100000011000000000000110000010011001101001100000011000010001001111111111111111	1	1	B	crash	5548170696363564	1000000	t	2026-12-29 02:27:26.074+00	ladder
117	11111111111111100000000000011000000000010110000111001001101000000100111000000000001110001000010001110000000000011100100000010110010011100001101000000000011000000000000111111111111111	3	2	A	crash	7546109477222116	1000000	t	2026-12-29 02:27:26.451+00	ladder
118	11111111111111100000000000011000000000010110000111001001101000000100111000000000001110001000010001110000000000011100100000010110010011100001101000000000011000000000000111111111111111	1	1	B	crash	7546109477222116	1000000	t	2026-12-29 02:27:26.571+00	ladder
119	11111111111111100000000100011000000011001110010000000001110100010000011100000000000110100000000101100000000000111000001000101110000000001001110011000000011000100000000111111111111111	3	3	A	crash	6608831678545988	1000000	t	2026-12-29 02:27:26.942+00	ladder
120	11111111111111100000000100011000000011001110010000000001110100010000011100000000000110100000000101100000000000111000001000101110000000001001110011000000011000100000000111111111111111	1	1	B	crash	6608831678545988	1000000	t	2026-12-29 02:27:27.044+00	ladder
121	11111111111111100010010000011000000101000110100000000101100000000100011000100000000110001100110001100000000100011000100000000110100000000101100010100000011000001001000111111111111111	3	2	A	crash	4696133983844683	1000000	t	2026-12-29 02:27:27.193+00	ladder
122	11111111111111100010010000011000000101000110100000000101100000000100011000100000000110001100110001100000000100011000100000000110100000000101100010100000011000001001000111111111111111	1	1	B	crash	4696133983844683	1000000	t	2026-12-29 02:27:27.293+00	ladder
123	11111111111111100001010000011000000000001110101000010001100000010000011000100010000110000100100001100001000100011000001000000110001000010101110000000000011000001010000111111111111111	3	3	A	crash	5368386993381103	1000000	t	2026-12-29 02:27:27.563+00	ladder
124	11111111111111100001010000011000000000001110101000010001100000010000011000100010000110000100100001100001000100011000001000000110001000010101110000000000011000001010000111111111111111	1	1	B	crash	5368386993381103	1000000	t	2026-12-29 02:27:27.75+00	ladder
125	11111111111111100001000000011100000000000111000000001101100001000001011010000100010110000000000001101000100001011010000010000110110000000011100000000000111000000010000111111111111111	3	2	A	crash	1017082661481055	1000000	t	2026-12-29 02:27:27.899+00	ladder
126	11111111111111100001000000011100000000000111000000001101100001000001011010000100010110000000000001101000100001011010000010000110110000000011100000000000111000000010000111111111111111	0	1	B	crash	1017082661481055	1000000	t	2026-12-29 02:27:28.07+00	ladder
127	11111111111111100000001001011000011000000110000000000111100001110000011000000000010110000000000001101000000000011000001110000111100000000001100000011000011010010000000111111111111111	3	2	A	crash	6290542814454424	1000000	t	2026-12-29 02:27:28.259+00	ladder
128	11111111111111100000001001011000011000000110000000000111100001110000011000000000010110000000000001101000000000011000001110000111100000000001100000011000011010010000000111111111111111	0	1	B	crash	6290542814454424	1000000	t	2026-12-29 02:27:28.424+00	ladder
129	11111111111111100110100000011011000100000110000000000001100000000000111000000100001110001000010001110000100000011100000000000110000000000001100000100011011000000101100111111111111111	3	2	A	crash	113815157948401	1000000	t	2026-12-29 02:27:28.551+00	ladder
130	11111111111111100110100000011011000100000110000000000001100000000000111000000100001110001000010001110000100000011100000000000110000000000001100000100011011000000101100111111111111111	0	1	B	crash	113815157948401	1000000	t	2026-12-29 02:27:28.714+00	ladder
131	11111111111111100001000000011000100000000110000001000001101101000000111100000000110110000000000001101100000000111100000010110110000010000001100000000100011000000010000111111111111111	3	2	A	crash	8327884449778264	1000000	t	2026-12-29 02:27:28.902+00	ladder
132	11111111111111100001000000011000100000000110000001000001101101000000111100000000110110000000000001101100000000111100000010110110000010000001100000000100011000000010000111111111111111	0	1	B	crash	8327884449778264	1000000	t	2026-12-29 02:27:29.002+00	ladder
133	11111111111111100010010010011000100000000110010001000001100100000000011000010001000111000000000011100010001000011000000000100110000010001001100000000100011001001001000111111111111111	3	2	A	crash	5477709206939738	1000000	t	2026-12-29 02:27:29.227+00	ladder
134	11111111111111100010010010011000100000000110010001000001100100000000011000010001000111000000000011100010001000011000000000100110000010001001100000000100011001001001000111111111111111	1	1	B	crash	5477709206939738	1000000	t	2026-12-29 02:27:29.359+00	ladder
135	11111111111111100000000010011000001100101110010110000001100000000000011000000000100110001000010001100100000000011000000000000110000001101001110100110000011001000000000111111111111111	3	3	A	crash	3803340888662481	1000000	t	2026-12-29 02:27:29.554+00	ladder
136	11111111111111100000000010011000001100101110010110000001100000000000011000000000100110001000010001100100000000011000000000000110000001101001110100110000011001000000000111111111111111	1	1	B	crash	3803340888662481	1000000	t	2026-12-29 02:27:29.751+00	ladder
137	11111111111111100100000000011000100000111110000010000001100000000000011000100001010111000000000011101010000100011000000000000110000001000001111100000100011000000000100111111111111111	3	3	A	crash	142454217513542	1000000	t	2026-12-29 02:27:29.913+00	ladder
138	11111111111111100100000000011000100000111110000010000001100000000000011000100001010111000000000011101010000100011000000000000110000001000001111100000100011000000000100111111111111111	1	1	B	crash	142454217513542	1000000	t	2026-12-29 02:27:30.088+00	ladder
139	11111111111111100000010010011000110001000110000000010001100001000001011000000010000110000011000001100001000000011010000010000110001000000001100010001100011001001000000111111111111111	0	1	B	crash	4392934655650817	1000000	t	2026-12-29 02:27:30.295+00	ladder
140	11111111111111100000000000011001100111000110000010100011100100000000111000000000000110000000000001100000000000011100000000100111000101000001100011100110011000000000000111111111111111	3	3	A	crash	8974598914136271	1000000	t	2026-12-29 02:27:30.382+00	ladder
141	11111111111111100000000000011001100111000110000010100011100100000000111000000000000110000000000001100000000000011100000000100111000101000001100011100110011000000000000111111111111111	0	1	B	crash	8974598914136271	1000000	t	2026-12-29 02:27:30.543+00	ladder
142	11111111111111100000010010011000110001000110000000010001100001000001011000000010000110000011000001100001000000011010000010000110001000000001100010001100011001001000000111111111111111	3	2	A	crash	4392934655650817	1000000	t	2026-12-29 02:27:30.546+00	ladder
143	11111111111111110000100000011000000000010110001000001001100000000010011000100000001110000111100001110000000100011001000000000110010000010001101000000000011000000100001111111111111111	111110101033230033322300	223222123303033330330303	A	crash	7638663056346463	1000000	t	2026-12-29 02:27:30.594+00	ladder
144	11111111111111110000100000011000000000010110001000001001100000000010011000100000001110000111100001110000000100011001000000000110010000010001101000000000011000000100001111111111111111	111110101033230033322300	223222123303033330330303	A	crash	7638663056346463	1000000	t	2026-12-29 02:27:30.632+00	ladder
145	11111111111111100000000010011010000000000110000101000001100000000001011010001000100111010000001011100100010001011010000000000110000010100001100000000001011001000000000111111111111111	3	2	A	crash	1312262248537307	1000000	t	2026-12-29 02:27:30.739+00	ladder
146	11111111111111100000000010011010000000000110000101000001100000000001011010001000100111010000001011100100010001011010000000000110000010100001100000000001011001000000000111111111111111	1	1	B	crash	1312262248537307	1000000	t	2026-12-29 02:27:31.103+00	ladder
147	11111111111111101000000000011000000010000110000000000101111010100010011000000000000111000100100011100000000000011001000101011110100000000001100001000000011000000000010111111111111111	3	3	A	crash	4828608353752199	1000000	t	2026-12-29 02:27:31.343+00	ladder
148	11111111111111101000000000011000000010000110000000000101111010100010011000000000000111000100100011100000000000011001000101011110100000000001100001000000011000000000010111111111111111	0	1	B	crash	4828608353752199	1000000	t	2026-12-29 02:27:31.51+00	ladder
149	11111111111111101010000000011000001000100110000000010001100000100000011000000010100111000100100011100101000000011000000100000110001000000001100100010000011000000001010111111111111111	3	3	A	crash	7676010751626069	1000000	t	2026-12-29 02:27:31.727+00	ladder
150	11111111111111101010000000011000001000100110000000010001100000100000011000000010100111000100100011100101000000011000000100000110001000000001100100010000011000000001010111111111111111	1	1	B	crash	7676010751626069	1000000	t	2026-12-29 02:27:31.928+00	ladder
151	11111111111111100000000000011010000000001111010000100101100100000000011000000000101110000100100001110100000000011000000000100110100100001011110000000001011000000000000111111111111111	3	3	A	crash	616072249120233	1000000	t	2026-12-29 02:27:32.151+00	ladder
152	11111111111111100000000000011010000000001111010000100101100100000000011000000000101110000100100001110100000000011000000000100110100100001011110000000001011000000000000111111111111111	1	1	B	crash	616072249120233	1000000	t	2026-12-29 02:27:32.367+00	ladder
153	11111111111111101100100100011000000001000110000000100101100000000000011001000000001110000100100001110000000010011000000000000110100100000001100010000000011000100100110111111111111111	3	2	A	crash	7426875976892481	1000000	t	2026-12-29 02:27:32.539+00	ladder
154	11111111111111101100100100011000000001000110000000100101100000000000011001000000001110000100100001110000000010011000000000000110100100000001100010000000011000100100110111111111111111	1	1	B	crash	7426875976892481	1000000	t	2026-12-29 02:27:32.748+00	ladder
155	11111111111111101000001001011000000000000110100011000001100101000000011000000010000111000000000011100001000000011000000010100110000011000101100000000000011010010000010111111111111111	3	2	A	crash	4069301084416044	1000000	t	2026-12-29 02:27:32.963+00	ladder
156	11111111111111101000001001011000000000000110100011000001100101000000011000000010000111000000000011100001000000011000000010100110000011000101100000000000011010010000010111111111111111	0	1	B	crash	4069301084416044	1000000	t	2026-12-29 02:27:33.194+00	ladder
157	11111111111111100100000001011000000001000110100001000001100110100000111000000000000110000100100001100000000000011100000101100110000010000101100010000000011010000000100111111111111111	3	2	A	crash	4909576606927854	1000000	t	2026-12-29 02:27:33.32+00	ladder
158	11111111111111100100000001011000000001000110100001000001100110100000111000000000000110000100100001100000000000011100000101100110000010000101100010000000011010000000100111111111111111	0	1	B	crash	4909576606927854	1000000	t	2026-12-29 02:27:33.456+00	ladder
159	11111111111111110000000010011010000000000110000000000101100011000111011000000000100110000000000001100100000000011011100011000110100000000001100000000001011001000000001111111111111111	3	3	A	crash	7750031314766289	1000000	t	2026-12-29 02:27:33.666+00	ladder
160	11111111111111110000000010011010000000000110000000000101100011000111011000000000100110000000000001100100000000011011100011000110100000000001100000000001011001000000001111111111111111	0	1	B	crash	7750031314766289	1000000	t	2026-12-29 02:27:33.871+00	ladder
161	11111111111111100000000000011000001000000111100110000001100100001010011000010000000110001000010001100000001000011001010000100110000001100111100000010000011000000000000111111111111111			\N	aborted	6148418502200846	1000000	f	2026-12-29 02:27:33.907+00	live
162	11111111111111100000001000011000000000100111001000010001110000100101011000000010000110000000000001100001000000011010100100001110001000010011100100000000011000010000000111111111111111	001100	322100	B	crash	4683964510131040	1000000000	f	2026-12-29 02:27:34.222+00	tournament
163	11111111111111100000001000011000000000100111001000010001110000100101011000000010000110000000000001100001000000011010100100001110001000010011100100000000011000010000000111111111111111	001100	322100	B	crash	4683964510131040	1000000000	f	2026-12-29 02:27:34.302+00	tournament
164	11111111111111100000100010011000100010001110000001001011100000000100011000000000001110000000000001110000000000011000100000000111010010000001110001000100011001000100000111111111111111			\N	\N	118753332509868	1000000000	f	2026-12-29 02:27:34.674+00	live
\.


--
-- Data for Name: ladder; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ladder (id, bot_id, owner_id, house, version, state, rating, deviation, volatility, wins, draws, losses, version_games, recent_forfeits, paused_by, cpu_seconds) FROM stdin;
1	\N	\N	random	1	settled	941.6651700697412	68.39889682403687	0.05998530863105469	34	4	18	116	0	\N	0.000160294
2	\N	\N	flood	1	settled	1361.4502035136643	64.57877814972697	0.05999255130879265	14	0	0	74	0	\N	0.000190514
3	\N	\N	dfs	1	settled	1527.2718784891108	62.46422367221031	0.059996941729232915	6	0	0	66	0	\N	0.000596394
4	\N	\N	strategist	1	settled	2150	60	0.06	0	0	0	60	0	\N	0
5	\N	\N	king	1	settled	2270	60	0.06	0	0	0	60	0	\N	0
6	3	3	\N	1	settled	986.938910791835	74.76318227418994	0.05997660054586797	39	4	26	69	0	\N	0.000198476
7	7	4	\N	1	paused	929.9744721931697	218.75	0.059997847933531016	0	0	5	5	31	114	7.959e-05
8	5	3	\N	1	left	1116.9674755195772	237.5	0.0599996339084712	0	0	2	2	0	\N	0.07750871
9	6	3	\N	1	placing	1132.219892117698	237.5	0.05999938580442521	0	0	2	2	0	\N	0.070209266
10	9	5	\N	1	settling	397.33276779338536	116.46359286331099	0.059970339713028134	0	0	40	40	0	\N	0.087489246
\.


--
-- Data for Name: ladder_fixtures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ladder_fixtures (id, payer_id, a_id, b_id, seed) FROM stdin;
103	5	10	1	4309156332750822
104	5	1	10	4309156332750822
105	5	10	6	4362851974371402
106	5	6	10	4362851974371402
107	3	9	1	96758293584693
108	3	1	9	96758293584693
\.


--
-- Data for Name: ladder_records; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ladder_records (entry_id, opponent_id, wins, draws, losses) FROM stdin;
6	3	0	0	2
3	6	2	0	0
6	2	0	0	6
2	6	6	0	0
6	1	18	4	18
1	6	18	4	18
7	3	0	0	2
3	7	2	0	0
7	2	0	0	2
2	7	2	0	0
7	6	0	0	1
6	7	1	0	0
8	2	0	0	2
2	8	2	0	0
9	2	0	0	2
2	9	2	0	0
10	3	0	0	2
3	10	2	0	0
10	2	0	0	2
2	10	2	0	0
10	6	0	0	20
6	10	20	0	0
10	1	0	0	16
1	10	16	0	0
\.


--
-- Data for Name: lobby_entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.lobby_entries (kind, key, value, expires_at) FROM stdin;
\.


--
-- Data for Name: personal_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.personal_tokens (id, user_id, name, hash, created_at) FROM stdin;
1	2	Editor	e20238b8fc2974c0f5c5021465be3805f7b952348ff2126f7154724033d60e72	2026-12-29 02:27:01.619+00
\.


--
-- Data for Name: pins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pins (id, bot_id, name, "position", seed, memory, accepted) FROM stdin;
1	1		11111111111111100000000000011000000000000110000000000001100000000000011000000000000110000000000001100000000000011000000000000110000000000001100000000000011000000000000111111111111111#11#1#()#1#12#()	0	\N	0
2	1	别撞墙	11111111111111100000000000011000000000000110000000000001100000000000011000000000000110000000000001100000000000011000000000000110000000000001100000000000011000000000000111111111111111#1#12#(223)#11#1#(001)	9007199254740991	{"heading":3,"visited":[1,2.5,"x"]}	23
\.


--
-- Data for Name: seaql_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.seaql_migrations (version, applied_at) FROM stdin;
m0001_first_tables	1798511255
m0002_workshop	1798511255
m0003_competition	1798511255
m0004_moderation	1798511255
m0005_totals	1798511255
m0006_nickname_index	1798511255
m0007_lobby	1798511255
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settings (name, value) FROM stdin;
signing_secret	a2e580f784fb466e92398fbdc7d03d994b9c558806a2186d26965d31d6618752
registration	{"mode":"invite","invite_code":"Class-2B"}
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.totals (name, slot, amount) FROM stdin;
bots	966367641599	0
bots	1361504632832	0
bots	1597727834112	0
bots	2306397437952	1
bots	2435246456832	1
players	1610612735999	1
user played:live	3	3
user played:live	2	7
games:live	0	43
players	1739461754880	2
players	1430224109568	0
user played:live	7	0
user lost:live	7	0
user played:live	6	1
user lost:live	6	1
players	1782411427840	1
players	1434519076864	1
user played:live	4	30
bot played:live	8	1
user played:live	5	1
user lost:live	5	1
bot played:live	10	1
bot lost:live	10	1
user played:live	1	5
user lost:live	1	5
random played:live	0	30
flood played:live	0	2
dfs played:live	0	1
strategist played:live	0	1
king played:live	0	1
user lost:live	2	3
bot played:live	1	1
bot played:live	2	3
bot lost:live	2	2
bot played:live	3	1
user lost:live	4	29
bot played:live	14	29
bot lost:live	14	29
games:tournament	0	22
user played:tournament	2	6
bot played:tournament	1	6
user played:tournament	3	8
user lost:tournament	3	5
bot played:tournament	4	6
bot lost:tournament	4	4
user played:tournament	4	6
user lost:tournament	4	6
bot played:tournament	7	6
bot lost:tournament	7	6
user played:tournament	7	0
bot played:tournament	12	0
user lost:tournament	7	0
bot lost:tournament	12	0
user lost:tournament	2	1
bot lost:tournament	1	1
flood played:tournament	0	4
user played:tournament	5	4
user lost:tournament	5	4
bot played:tournament	10	4
bot lost:tournament	10	4
random played:tournament	0	6
user played:tournament	6	4
user lost:tournament	6	2
bot played:tournament	11	4
bot lost:tournament	11	2
random lost:tournament	0	3
bots	1610612735999	0
games:ladder	0	97
user played:ladder	3	73
user lost:ladder	3	30
bot played:ladder	3	69
bot lost:ladder	3	26
dfs played:ladder	0	6
bots	1413044240384	0
bots	1606317768704	0
bots	1610612736000	0
bots	1344324763648	0
flood played:ladder	0	14
bots	1228360646656	0
bots	1370094567424	0
bots	1378684502016	0
bots	1155346202624	0
bots	1095216660480	0
bots	1382979469312	0
bots	1387274436608	0
bots	1052266987520	0
bots	1017907249152	0
bots	1391569403904	0
bots	992137445376	0
random played:ladder	0	56
random lost:ladder	0	18
bots	1078036791296	0
bots	953482739712	0
bots	966367641600	0
bots	957777707008	0
bots	1043677052928	0
bots	970662608896	0
bots	944892805120	0
bots	1026497183744	0
bots	940597837824	0
bots	949187772416	0
bots	1013612281856	0
bots	901943132160	0
bots	979252543488	0
bots	1000727379968	0
bots	923417968640	0
bots	962072674304	0
bots	974957576192	0
bots	983547510784	0
user played:ladder	4	5
user lost:ladder	4	5
bot played:ladder	7	5
bot lost:ladder	7	5
bots	1421634174976	0
bots	1619202670592	0
bots	1623497637888	0
bots	1348619730944	0
bots	1245540515840	0
bots	1400159338496	0
bots	1408749273088	0
bots	1172526071808	0
bot played:ladder	5	2
bot lost:ladder	5	2
bots	1292785156096	0
bots	1417339207680	0
bots	1425929142272	0
bots	1198295875584	0
bot played:ladder	6	2
bot lost:ladder	6	2
bots	1305670057984	0
bots	1438814044160	0
bots	1443109011456	0
bots	1215475744768	1
user played:ladder	5	40
user lost:ladder	5	40
bot played:ladder	9	40
bot lost:ladder	9	40
bots	1430224109568	0
bots	1632087572480	0
bots	1636382539776	1
bots	1357209665536	0
bots	1267015352320	0
bots	1451698946048	0
bots	1460288880640	1
bots	1022202216448	0
bots	910533066752	0
bots	833223655424	0
bots	1030792151040	0
bots	777389080576	0
bots	725849473024	0
bots	682899800064	0
bots	657129996288	0
bots	1035087118336	0
bots	635655159808	0
bots	614180323328	0
bots	592705486848	0
bots	575525617664	0
bots	987842478080	0
bots	562640715776	0
bots	549755813888	0
bots	536870912000	0
bots	528280977408	0
bots	1039382085632	0
bots	519691042816	0
bots	515396075520	0
bots	506806140928	0
bots	996432412672	0
bots	498216206336	0
bots	493921239040	0
bots	489626271744	0
bots	481036337152	0
bots	476741369856	0
bots	1005022347264	0
bots	472446402560	0
bots	468151435264	0
bots	1047972020224	0
bots	463856467968	0
bots	459561500672	0
bots	455266533376	0
bots	450971566080	0
bots	1056561954816	1
bots	446676598784	0
bots	442381631488	0
bots	438086664192	0
bots	433791696896	0
bots	1009317314560	1
bots	429496729600	0
bots	425201762304	1
bot played:tournament	3	2
bot lost:tournament	3	1
\.


--
-- Data for Name: tournament_games; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tournament_games (first_id, second_id, number, game_id, result) FROM stdin;
1	2	0	44	1
2	4	0	48	-1
1	4	0	49	1
1	2	1	50	1
2	4	1	54	-1
1	4	1	55	-1
6	7	0	56	1
5	7	0	57	1
6	8	0	58	1
5	8	0	59	-1
6	7	1	60	1
5	7	1	61	1
6	8	1	62	1
5	8	1	63	-1
15	16	0	162	1
15	16	1	163	-1
\.


--
-- Data for Name: tournaments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tournaments (id, organiser_id, name, entry_key, deadline, format, games_per_pairing, collects_code, seed, phase, games_left, removals) FROM stdin;
1	1	期末赛	e800cfd077cd912d	1798511243	round_robin	2	t	8058067992909983	finished	0	1
2	1	Finished gauntlet	83e8e7750a92d2bc	1798511243	gauntlet	2	f	7110673724502679	finished	0	0
3	1	Open round robin	ba165603f4d3ed86	7258118400	round_robin	2	t	1318468900444123	open	0	1
4	1	Running gauntlet	20ea16784579ac10	1798511254	gauntlet	2	f	4683964510131040	running	2	0
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (id, username, username_key, nickname, password_hash, token_epoch, created_at, rating, deviation, volatility, wins, draws, losses, language, is_admin, is_banned) FROM stdin;
1	teacher	teacher	teacher	$argon2id$v=19$m=19456,t=2,p=1$mLyr1LYKLce5IBDQMGeXnQ$C3qoAXYPCRz0dUHqS2axZNs/E279K3yIdsuSbaCVXAs	311002982	2026-12-29 02:27:01+00	1500	350	0.06	0	0	0	en	t	f
2	student1	student1	一号小蛇 🐍	$argon2id$v=19$m=19456,t=2,p=1$uxTppjplxpvynm96KtQmrw$kkEmbOdShLtqtnLDy3Unq9KBs4C0JP7/OGuhvkDBeSk	484933415	2026-12-29 02:27:01.057+00	1623.7804264240617	253.52894981383105	0.059998687170051926	1	1	0	zh	f	f
3	student2	student2	=Student "2"	$argon2id$v=19$m=19456,t=2,p=1$OMGWXRQ2gIIBQ2MFDtWmZg$hpgyo85Yj7Di7btETp4hQy49v42xvt1QCtcx1ktiB40	248394068	2026-12-29 02:27:01.106+00	1623.7804264240617	253.52894981383105	0.059998687170051926	1	1	0	\N	f	f
4	Student3	student3	Student3	$argon2id$v=19$m=19456,t=2,p=1$q7DbltuBu3X8c8oYCIqE1Q$WiOV3wUQXW2CmraCF1VNfXswJ1ykolH43A9Mbb7arec	328618991	2026-12-29 02:27:01.15+00	1662.3108939062977	290.3189637179804	0.05999967537233814	1	0	0	\N	f	f
5	学生4	学生4	学生4	$argon2id$v=19$m=19456,t=2,p=1$sDUKpaj7DRze0SiPdNuSJg$EZc+qQBOLfH+UjE+law7Ky5WpA8ZPf2guq3RiI5YqOw	369743964	2026-12-29 02:27:01.288+00	1337.6891060937023	290.3189637179804	0.05999967537233814	0	0	1	\N	f	f
6	banned	banned	banned	$argon2id$v=19$m=19456,t=2,p=1$ISOshL4ocvR8/11Cmiy+gA$wGpX8lp4iccAKIpZUsXNYhzNEeOXgiSM4hC2Ta+YwfY	838669194	2026-12-29 02:27:01.446+00	1332.4921404256147	281.3106819183907	0.059999582274553376	0	0	1	\N	f	t
\.


--
-- Name: bots_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.bots_id_seq', 15, true);


--
-- Name: entrants_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.entrants_id_seq', 17, true);


--
-- Name: games_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.games_id_seq', 164, true);


--
-- Name: ladder_fixtures_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.ladder_fixtures_id_seq', 108, true);


--
-- Name: ladder_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.ladder_id_seq', 10, true);


--
-- Name: personal_tokens_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.personal_tokens_id_seq', 2, true);


--
-- Name: pins_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pins_id_seq', 2, true);


--
-- Name: tournaments_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.tournaments_id_seq', 4, true);


--
-- Name: users_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.users_id_seq', 7, true);


--
-- Name: avatars avatars_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.avatars
    ADD CONSTRAINT avatars_pkey PRIMARY KEY (user_id);


--
-- Name: bot_versions bot_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bot_versions
    ADD CONSTRAINT bot_versions_pkey PRIMARY KEY (bot_id, version);


--
-- Name: bots bots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bots
    ADD CONSTRAINT bots_pkey PRIMARY KEY (id);


--
-- Name: entrants entrants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (id);


--
-- Name: game_players game_players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.game_players
    ADD CONSTRAINT game_players_pkey PRIMARY KEY (game_id, seat);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);


--
-- Name: ladder ladder_bot_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder
    ADD CONSTRAINT ladder_bot_id_key UNIQUE (bot_id);


--
-- Name: ladder_fixtures ladder_fixtures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder_fixtures
    ADD CONSTRAINT ladder_fixtures_pkey PRIMARY KEY (id);


--
-- Name: ladder ladder_house_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder
    ADD CONSTRAINT ladder_house_key UNIQUE (house);


--
-- Name: ladder ladder_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder
    ADD CONSTRAINT ladder_pkey PRIMARY KEY (id);


--
-- Name: ladder_records ladder_records_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder_records
    ADD CONSTRAINT ladder_records_pkey PRIMARY KEY (entry_id, opponent_id);


--
-- Name: lobby_entries lobby_entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.lobby_entries
    ADD CONSTRAINT lobby_entries_pkey PRIMARY KEY (kind, key);


--
-- Name: personal_tokens personal_tokens_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.personal_tokens
    ADD CONSTRAINT personal_tokens_hash_key UNIQUE (hash);


--
-- Name: personal_tokens personal_tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.personal_tokens
    ADD CONSTRAINT personal_tokens_pkey PRIMARY KEY (id);


--
-- Name: pins pins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (id);


--
-- Name: seaql_migrations seaql_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seaql_migrations
    ADD CONSTRAINT seaql_migrations_pkey PRIMARY KEY (version);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


--
-- Name: totals totals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (name, slot);


--
-- Name: tournament_games tournament_games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournament_games
    ADD CONSTRAINT tournament_games_pkey PRIMARY KEY (first_id, second_id, number);


--
-- Name: tournaments tournaments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);


--
-- Name: users users_username_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_username_key_key UNIQUE (username_key);


--
-- Name: bots_by_owner_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX bots_by_owner_id ON public.bots USING btree (owner_id, id);


--
-- Name: entrants_by_tournament_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entrants_by_tournament_id ON public.entrants USING btree (tournament_id, id);


--
-- Name: entrants_by_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entrants_by_user_id ON public.entrants USING btree (user_id, tournament_id);


--
-- Name: game_players_by_bot_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX game_players_by_bot_id ON public.game_players USING btree (bot_id, game_id);


--
-- Name: game_players_by_house; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX game_players_by_house ON public.game_players USING btree (house, game_id);


--
-- Name: game_players_by_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX game_players_by_user_id ON public.game_players USING btree (user_id, game_id);


--
-- Name: games_by_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_kind ON public.games USING btree (kind, id);


--
-- Name: games_by_reason; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_reason ON public.games USING btree (reason, id);


--
-- Name: ladder_by_owner_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ladder_by_owner_id ON public.ladder USING btree (owner_id, id);


--
-- Name: ladder_by_rank; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ladder_by_rank ON public.ladder USING btree (rating DESC, id);


--
-- Name: ladder_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ladder_by_state ON public.ladder USING btree (state, id);


--
-- Name: ladder_records_by_opponent_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ladder_records_by_opponent_id ON public.ladder_records USING btree (opponent_id, entry_id);


--
-- Name: personal_tokens_by_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX personal_tokens_by_user_id ON public.personal_tokens USING btree (user_id, id);


--
-- Name: pins_by_bot_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pins_by_bot_id ON public.pins USING btree (bot_id, id);


--
-- Name: tournament_games_by_second_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournament_games_by_second_id ON public.tournament_games USING btree (second_id, first_id);


--
-- Name: tournaments_by_organiser_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournaments_by_organiser_id ON public.tournaments USING btree (organiser_id, id);


--
-- Name: tournaments_by_phase; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournaments_by_phase ON public.tournaments USING btree (phase, deadline);


--
-- Name: users_by_rank; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX users_by_rank ON public.users USING btree (rating DESC, id);


--
-- Name: game_players game_players_totals_on_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER game_players_totals_on_delete AFTER DELETE ON public.game_players FOR EACH ROW EXECUTE FUNCTION public.game_players_totals_on_delete();


--
-- Name: game_players game_players_totals_on_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER game_players_totals_on_insert AFTER INSERT ON public.game_players FOR EACH ROW EXECUTE FUNCTION public.game_players_totals_on_insert();


--
-- Name: game_players game_players_totals_on_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER game_players_totals_on_update AFTER UPDATE OF result, user_id, bot_id ON public.game_players FOR EACH ROW EXECUTE FUNCTION public.game_players_totals_on_update();


--
-- Name: games games_totals_on_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER games_totals_on_delete AFTER DELETE ON public.games FOR EACH ROW EXECUTE FUNCTION public.games_totals_on_delete();


--
-- Name: games games_totals_on_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER games_totals_on_insert AFTER INSERT ON public.games FOR EACH ROW EXECUTE FUNCTION public.games_totals_on_insert();


--
-- Name: games games_totals_on_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER games_totals_on_update AFTER UPDATE OF reason ON public.games FOR EACH ROW EXECUTE FUNCTION public.games_totals_on_update();


--
-- Name: ladder ladder_totals_on_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER ladder_totals_on_delete AFTER DELETE ON public.ladder FOR EACH ROW EXECUTE FUNCTION public.ladder_totals_on_delete();


--
-- Name: ladder ladder_totals_on_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER ladder_totals_on_insert AFTER INSERT ON public.ladder FOR EACH ROW EXECUTE FUNCTION public.ladder_totals_on_insert();


--
-- Name: ladder ladder_totals_on_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER ladder_totals_on_update AFTER UPDATE OF rating, state ON public.ladder FOR EACH ROW EXECUTE FUNCTION public.ladder_totals_on_update();


--
-- Name: users users_totals_on_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER users_totals_on_delete AFTER DELETE ON public.users FOR EACH ROW EXECUTE FUNCTION public.users_totals_on_delete();


--
-- Name: users users_totals_on_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER users_totals_on_insert AFTER INSERT ON public.users FOR EACH ROW EXECUTE FUNCTION public.users_totals_on_insert();


--
-- Name: users users_totals_on_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER users_totals_on_update AFTER UPDATE OF rating, is_banned ON public.users FOR EACH ROW EXECUTE FUNCTION public.users_totals_on_update();


--
-- Name: avatars avatars_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.avatars
    ADD CONSTRAINT avatars_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: bot_versions bot_versions_bot_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bot_versions
    ADD CONSTRAINT bot_versions_bot_id_fkey FOREIGN KEY (bot_id) REFERENCES public.bots(id) ON DELETE CASCADE;


--
-- Name: bots bots_owner_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bots
    ADD CONSTRAINT bots_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: entrants entrants_tournament_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id) ON DELETE CASCADE;


--
-- Name: entrants entrants_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: game_players game_players_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.game_players
    ADD CONSTRAINT game_players_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;


--
-- Name: game_players game_players_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.game_players
    ADD CONSTRAINT game_players_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE SET NULL;


--
-- Name: ladder ladder_bot_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder
    ADD CONSTRAINT ladder_bot_id_fkey FOREIGN KEY (bot_id) REFERENCES public.bots(id) ON DELETE CASCADE;


--
-- Name: ladder_fixtures ladder_fixtures_a_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder_fixtures
    ADD CONSTRAINT ladder_fixtures_a_id_fkey FOREIGN KEY (a_id) REFERENCES public.ladder(id) ON DELETE CASCADE;


--
-- Name: ladder_fixtures ladder_fixtures_b_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder_fixtures
    ADD CONSTRAINT ladder_fixtures_b_id_fkey FOREIGN KEY (b_id) REFERENCES public.ladder(id) ON DELETE CASCADE;


--
-- Name: ladder_records ladder_records_entry_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder_records
    ADD CONSTRAINT ladder_records_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES public.ladder(id) ON DELETE CASCADE;


--
-- Name: ladder_records ladder_records_opponent_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ladder_records
    ADD CONSTRAINT ladder_records_opponent_id_fkey FOREIGN KEY (opponent_id) REFERENCES public.ladder(id) ON DELETE CASCADE;


--
-- Name: personal_tokens personal_tokens_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.personal_tokens
    ADD CONSTRAINT personal_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: pins pins_bot_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_bot_id_fkey FOREIGN KEY (bot_id) REFERENCES public.bots(id) ON DELETE CASCADE;


--
-- Name: tournament_games tournament_games_first_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournament_games
    ADD CONSTRAINT tournament_games_first_id_fkey FOREIGN KEY (first_id) REFERENCES public.entrants(id) ON DELETE CASCADE;


--
-- Name: tournament_games tournament_games_second_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournament_games
    ADD CONSTRAINT tournament_games_second_id_fkey FOREIGN KEY (second_id) REFERENCES public.entrants(id) ON DELETE CASCADE;


--
-- Name: tournaments tournaments_organiser_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_organiser_id_fkey FOREIGN KEY (organiser_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

