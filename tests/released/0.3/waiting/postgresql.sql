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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    name text NOT NULL,
    password_hash text,
    created_at bigint NOT NULL,
    email text
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.approval_links (
    token_hash text NOT NULL,
    approval bigint NOT NULL,
    account text NOT NULL
);
CREATE TABLE public.approval_mails (
    approval bigint NOT NULL,
    account text NOT NULL,
    connection text NOT NULL,
    due_at bigint,
    tried_at bigint,
    attempts integer NOT NULL,
    reported boolean NOT NULL
);
CREATE TABLE public.approvals (
    id bigint NOT NULL,
    run bigint NOT NULL,
    visit integer NOT NULL,
    node text NOT NULL,
    flow text NOT NULL,
    title text NOT NULL,
    details text NOT NULL,
    deciders text NOT NULL,
    asked_at bigint NOT NULL,
    deadline bigint NOT NULL,
    on_expiry character varying(20) NOT NULL,
    status character varying(20) NOT NULL,
    expired boolean NOT NULL,
    settled_by text,
    settled_at bigint,
    comment text,
    content text,
    corrections text
);
CREATE SEQUENCE public.approvals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.approvals_id_seq OWNED BY public.approvals.id;
CREATE TABLE public.audit (
    id bigint NOT NULL,
    at bigint NOT NULL,
    account text NOT NULL,
    deed character varying(20) NOT NULL,
    details text NOT NULL
);
CREATE SEQUENCE public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_id_seq OWNED BY public.audit.id;
CREATE TABLE public.blob_pieces (
    digest text NOT NULL,
    number integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.blobs (
    digest text NOT NULL,
    size bigint NOT NULL
);
CREATE TABLE public.calls (
    run bigint NOT NULL,
    caller bigint NOT NULL,
    visit integer NOT NULL,
    node text NOT NULL,
    root bigint NOT NULL,
    depth integer NOT NULL,
    mode character varying(20) NOT NULL,
    callback text,
    is_callback boolean NOT NULL,
    digest text,
    reported boolean NOT NULL
);
CREATE TABLE public.connections (
    name text NOT NULL,
    type text NOT NULL,
    shown text NOT NULL,
    address text NOT NULL,
    key text,
    sealed bytea,
    token bytea,
    revision text NOT NULL,
    renewing_until bigint,
    trouble text
);
CREATE TABLE public.failed_events (
    id bigint NOT NULL,
    run bigint NOT NULL,
    failure text NOT NULL,
    attempts integer NOT NULL,
    at bigint NOT NULL,
    status character varying(20) NOT NULL
);
CREATE SEQUENCE public.failed_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.failed_events_id_seq OWNED BY public.failed_events.id;
CREATE TABLE public.flow_versions (
    id bigint NOT NULL,
    name text NOT NULL,
    document text NOT NULL,
    folder text NOT NULL,
    author text NOT NULL,
    digest text NOT NULL,
    created_at bigint NOT NULL
);
CREATE SEQUENCE public.flow_versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.flow_versions_id_seq OWNED BY public.flow_versions.id;
CREATE TABLE public.handler_runs (
    run bigint NOT NULL,
    root bigint NOT NULL,
    flows text NOT NULL
);
CREATE TABLE public.holders (
    run bigint NOT NULL,
    digest text NOT NULL,
    lasting boolean NOT NULL
);
CREATE TABLE public.hook_keys (
    trigger bigint NOT NULL,
    key_hash text NOT NULL,
    run bigint NOT NULL
);
CREATE TABLE public.ledger (
    id bigint NOT NULL,
    run bigint NOT NULL,
    visit integer NOT NULL,
    attempt integer NOT NULL,
    node text NOT NULL,
    status character varying(20) NOT NULL,
    started_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    details text NOT NULL
);
CREATE SEQUENCE public.ledger_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ledger_id_seq OWNED BY public.ledger.id;
CREATE TABLE public.login_failures (
    counter text NOT NULL,
    failures integer NOT NULL,
    last_at bigint NOT NULL
);
CREATE TABLE public.logins (
    token_hash text NOT NULL,
    account text NOT NULL,
    password_stamp text NOT NULL,
    ends_at bigint NOT NULL
);
CREATE TABLE public.mail_marks (
    trigger bigint NOT NULL,
    account text,
    validity bigint,
    read_until bigint NOT NULL,
    old_until bigint,
    old_before bigint
);
CREATE TABLE public.memories (
    id bigint NOT NULL,
    digest bytea,
    flow text NOT NULL,
    file text,
    sealed_by text,
    needs_key text
);
CREATE SEQUENCE public.memories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.memories_id_seq OWNED BY public.memories.id;
CREATE TABLE public.memory_holders (
    key bigint NOT NULL,
    digest text NOT NULL
);
CREATE TABLE public.memory_items (
    key bigint NOT NULL,
    digest bytea NOT NULL,
    label text NOT NULL,
    seen_at bigint
);
CREATE TABLE public.memory_keys (
    id bigint NOT NULL,
    memory bigint NOT NULL,
    digest bytea,
    name text NOT NULL,
    value text,
    used_at bigint NOT NULL,
    expires_at bigint,
    kept_since bigint
);
CREATE SEQUENCE public.memory_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.memory_keys_id_seq OWNED BY public.memory_keys.id;
CREATE TABLE public.notices (
    id bigint NOT NULL,
    run bigint,
    flow text NOT NULL,
    kind character varying(20) NOT NULL,
    title text NOT NULL,
    message text NOT NULL,
    at bigint NOT NULL,
    dismissed boolean NOT NULL
);
CREATE SEQUENCE public.notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.notices_id_seq OWNED BY public.notices.id;
CREATE TABLE public.publications (
    name text NOT NULL,
    number integer NOT NULL,
    version bigint NOT NULL,
    pool text NOT NULL,
    at bigint NOT NULL,
    live boolean NOT NULL
);
CREATE TABLE public.repairs (
    id bigint NOT NULL,
    run bigint NOT NULL,
    entries integer NOT NULL,
    version bigint NOT NULL,
    continuation text NOT NULL,
    rounds text
);
CREATE SEQUENCE public.repairs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.repairs_id_seq OWNED BY public.repairs.id;
CREATE TABLE public.responses (
    run bigint NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.rights (
    account text NOT NULL,
    name character varying(20) NOT NULL
);
CREATE TABLE public.round_hints (
    run bigint NOT NULL,
    visit integer NOT NULL
);
CREATE TABLE public.rounds (
    run bigint NOT NULL,
    fork text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    status character varying(20) NOT NULL,
    state text NOT NULL,
    wake_at bigint,
    awaits integer,
    skip_wait boolean NOT NULL
);
CREATE TABLE public.runs (
    id bigint NOT NULL,
    key text NOT NULL,
    flow text NOT NULL,
    version bigint NOT NULL,
    title text,
    status character varying(20) NOT NULL,
    pool text NOT NULL,
    starter text NOT NULL,
    authors text NOT NULL,
    started_at bigint NOT NULL,
    ended_at bigint,
    continuation text,
    failure text,
    tied boolean NOT NULL,
    file text
);
CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;
CREATE TABLE public.secret_names (
    name text NOT NULL
);
CREATE TABLE public.seen_files (
    trigger bigint NOT NULL,
    folder_hash text NOT NULL,
    name text NOT NULL,
    stamp text NOT NULL
);
CREATE TABLE public.seen_mail (
    trigger bigint NOT NULL,
    fingerprint text NOT NULL,
    known integer NOT NULL,
    met integer NOT NULL
);
CREATE TABLE public.servers (
    name text NOT NULL,
    settings text NOT NULL
);
CREATE TABLE public.store_keys (
    id text NOT NULL,
    created_at bigint NOT NULL,
    lost boolean NOT NULL
);
CREATE TABLE public.triggers (
    id bigint NOT NULL,
    flow text NOT NULL,
    type character varying(20) NOT NULL,
    revision bigint NOT NULL,
    fired_until bigint NOT NULL,
    former_schedules text NOT NULL,
    token_hash text,
    trouble text,
    link_token text
);
CREATE SEQUENCE public.triggers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.triggers_id_seq OWNED BY public.triggers.id;
CREATE TABLE public.waits (
    run bigint NOT NULL,
    pool text NOT NULL,
    continuation text NOT NULL,
    wake_at bigint,
    token text,
    attempts integer NOT NULL,
    trouble text,
    woken boolean NOT NULL,
    paused boolean NOT NULL,
    steps integer NOT NULL,
    cut_short text,
    root bigint,
    start_before bigint,
    lane text,
    room integer,
    in_line boolean NOT NULL,
    needs_key text
);
CREATE TABLE public.workers (
    id text NOT NULL,
    facts text NOT NULL,
    started_at bigint NOT NULL,
    seen_at bigint NOT NULL
);
ALTER TABLE ONLY public.approvals ALTER COLUMN id SET DEFAULT nextval('public.approvals_id_seq'::regclass);
ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);
ALTER TABLE ONLY public.failed_events ALTER COLUMN id SET DEFAULT nextval('public.failed_events_id_seq'::regclass);
ALTER TABLE ONLY public.flow_versions ALTER COLUMN id SET DEFAULT nextval('public.flow_versions_id_seq'::regclass);
ALTER TABLE ONLY public.ledger ALTER COLUMN id SET DEFAULT nextval('public.ledger_id_seq'::regclass);
ALTER TABLE ONLY public.memories ALTER COLUMN id SET DEFAULT nextval('public.memories_id_seq'::regclass);
ALTER TABLE ONLY public.memory_keys ALTER COLUMN id SET DEFAULT nextval('public.memory_keys_id_seq'::regclass);
ALTER TABLE ONLY public.notices ALTER COLUMN id SET DEFAULT nextval('public.notices_id_seq'::regclass);
ALTER TABLE ONLY public.repairs ALTER COLUMN id SET DEFAULT nextval('public.repairs_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.triggers ALTER COLUMN id SET DEFAULT nextval('public.triggers_id_seq'::regclass);
INSERT INTO public.accounts VALUES ('ada', '$argon2id$v=19$m=65536,t=3,p=4$xRminT8gZ52PPNg7Q9z7ww$0XbL6AL7brScGl6ZpKN9EmeiPRUc3hyikxN3ow9Cs8s', 1798724786203, NULL);
INSERT INTO public.alembic_version VALUES ('0011');
INSERT INTO public.approvals VALUES (1, 3, 2, 'ask', '"approval"', '"May I?"', '""', '[]', 1798724787463, 4952324787463, 'rejected', 'pending', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.approvals VALUES (2, 13, 39, 'ask', '"loop"', '"May I?"', '""', '[]', 1798724787590, 4952324787590, 'rejected', 'pending', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.approvals VALUES (3, 16, 6, 'ask', '"rounds"', '"May I?"', '""', '[]', 1798724787645, 4952324787645, 'rejected', 'pending', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.approvals VALUES (4, 16, 10, 'ask', '"rounds"', '"May I?"', '""', '[]', 1798724787646, 4952324787646, 'rejected', 'pending', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit VALUES (1, 1798724786657, 'ada', 'granted', '{"account":"ada","rights":["decide","decide_own"]}');
INSERT INTO public.audit VALUES (2, 1798724786691, 'ada', 'published', '{"flow":"quote","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (3, 1798724786725, 'ada', 'published', '{"flow":"delay","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (4, 1798724786749, 'ada', 'published', '{"flow":"approval","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (5, 1798724786775, 'ada', 'published', '{"flow":"retry","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (6, 1798724786804, 'ada', 'published', '{"flow":"intent","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (7, 1798724786836, 'ada', 'published', '{"flow":"safe intent","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (8, 1798724786855, 'ada', 'published', '{"flow":"sync","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (9, 1798724786870, 'ada', 'published', '{"flow":"await","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (10, 1798724786887, 'ada', 'published', '{"flow":"callback","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (11, 1798724786904, 'ada', 'published', '{"flow":"told","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (12, 1798724786923, 'ada', 'published', '{"flow":"steps","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (13, 1798724786941, 'ada', 'published', '{"flow":"limited","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (14, 1798724786964, 'ada', 'published', '{"flow":"large","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (15, 1798724786990, 'ada', 'published', '{"flow":"loop","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (16, 1798724787008, 'ada', 'published', '{"flow":"branches","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (17, 1798724787025, 'ada', 'published', '{"flow":"resubmitted","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (18, 1798724787044, 'ada', 'published', '{"flow":"failed","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (19, 1798724787150, 'ada', 'resubmitted', '{"run":1,"variables":["input.by"],"version":16}');
INSERT INTO public.audit VALUES (20, 1798724787319, 'ada', 'published', '{"flow":"rounds","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (21, 1798724787335, 'ada', 'published', '{"flow":"failed round","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (22, 1798724787351, 'ada', 'published', '{"flow":"hidden","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (23, 1798724787368, 'ada', 'published', '{"flow":"file","version":1,"pool":"default"}');
INSERT INTO public.blob_pieces VALUES ('7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', 0, '\x28b52ffd64a3072d0700e20a1c1b7049930ede1d9d12da439db6a1aabf6e4d9ab49490ef77afff9f210109a421f9ffffffffffff7f55555555555555ddb66ddbb66ddbb66ddb962409822029a5e33810428661fceab62281341ca5980651459dc219a566592240cd521860ce6916844329c518081c547194421454024075a831f8fdff0c80338a0f11280418903050e2ffcc0ff6d1acb8d1acba51acba599cf459dcf448ddf433c364580c0dc35e980bddc259f80a5161290c853e6126ac8492f0112e42425810f6417bb00ec641e7063fa0c10364b0c2a017d40201261de9995cb247ba244f76913e25970c03b10a0619004f');
INSERT INTO public.blob_pieces VALUES ('a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', 0, '\x28b52ffd642804f50000b06772c3b6c39f657220002022616c732220f09f98802001001eca7f3601e6adfff2');
INSERT INTO public.blob_pieces VALUES ('45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6', 0, '\x28b52ffd24084100006772c3b6c39f6572d8b9e536');
INSERT INTO public.blob_pieces VALUES ('face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d', 0, '\x28b52ffd64e3059d06006289191b80276a0c9aeee280248b5efcc930b045db6d9bc8b4198adc88ca0585276d787777f7ffffffffffffffaaaaaaaaaaaaaaa228499228a5100449291dc77177bf5a3c69032de6acc60a4304baa416a302488b210e0e428b2118d8628e8061c00ab458136005845da831f8fdff0c60338a0f1128041c8e384ee2ff8e1f23e4d293808fc7023d391ab87686cb981805a3be808bd9a259d40aaaf82902459d9089291149f40815b1213a88f8200fd72138c4bec10234cc810c5518c2055918a2f39ef0049f701997f0099ef020970c03a30a902660b1');
INSERT INTO public.blobs VALUES ('7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', 2211);
INSERT INTO public.blobs VALUES ('a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', 1320);
INSERT INTO public.blobs VALUES ('45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6', 8);
INSERT INTO public.blobs VALUES ('face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d', 1763);
INSERT INTO public.calls VALUES (22, 8, 2, 'call', 8, 1, 'sync', NULL, false, '1999f4499f4a076598a36433fd847cfb', false);
INSERT INTO public.calls VALUES (23, 9, 2, 'call', 9, 1, 'deferred', NULL, false, '737c0042e130ec3a9fb14d8ce4b19d17', false);
INSERT INTO public.calls VALUES (24, 10, 2, 'call', 10, 1, 'callback', '"told"', false, '1557582d8c6ea19a734523fb70614498', false);
INSERT INTO public.failed_events VALUES (1, 1, '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', 1, 1798724787094, 'resubmitted');
INSERT INTO public.failed_events VALUES (2, 15, '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', 1, 1798724787632, 'open');
INSERT INTO public.failed_events VALUES (3, 17, '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', 1, 1798724787746, 'open');
INSERT INTO public.failed_events VALUES (4, 20, '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', 1, 1798724787802, 'open');
INSERT INTO public.flow_versions VALUES (1, '"quote"', '{
  "format": 1,
  "name": "quote",
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "pick", "kind": "switch", "config": {
      "cases": [{"port": "known", "when": "input.symbol == ''known''"}, {"port": "slow", "when": "input.symbol == ''slow''"}, {"port": "broken", "when": "input.symbol == ''broken''"}]
    }},
    {"id": "nap", "kind": "delay", "config": {
      "for": "1h"
    }},
    {"id": "bug", "kind": "log", "config": {
      "message": "{{ input.absent }}"
    }},
    {"id": "answer", "kind": "stop", "config": {
      "output": {"price": 40}
    }},
    {"id": "no", "kind": "fault", "config": {
      "code": "no_such_symbol",
      "message": "Never heard of it",
      "data": {"symbol": "{{ input.symbol }}"}
    }}
  ],
  "wires": [
    {"from": "start", "to": "pick"},
    {"from": "pick", "port": "known", "to": "answer"},
    {"from": "pick", "port": "slow", "to": "nap"},
    {"from": "nap", "to": "answer"},
    {"from": "pick", "port": "broken", "to": "bug"},
    {"from": "bug", "to": "answer"},
    {"from": "pick", "port": "default", "to": "no"}
  ]
}
', '"/"', 'ada', 'ae84cccb12d175fd00b168c50912b0039a6d6f24122afe3b6c2b2b971832e0c2', 1798724786683);
INSERT INTO public.flow_versions VALUES (2, '"delay"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "after"
    }}
  ],
  "wires": [
    {"from": "start", "to": "nap"},
    {"from": "nap", "to": "after"}
  ]
}
', '"/"', 'ada', 'f0f9962e12bfae25c7c31caf8bb172a65cf9ae8815b31fcef757ac6a327421ea', 1798724786720);
INSERT INTO public.flow_versions VALUES (3, '"approval"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "ask", "kind": "approval", "config": {
      "title": "May I?",
      "timeout": "36500d"
    }},
    {"id": "yes", "kind": "log", "config": {
      "message": "yes"
    }},
    {"id": "no", "kind": "log", "config": {
      "message": "no"
    }}
  ],
  "wires": [
    {"from": "start", "to": "ask"},
    {"from": "ask", "port": "approved", "to": "yes"},
    {"from": "ask", "port": "rejected", "to": "no"}
  ]
}
', '"/"', 'ada', 'f95b050eb182b41e18e55bdf6d3593d7ecd2bb214f758279a0ae67e841900af6', 1798724786744);
INSERT INTO public.flow_versions VALUES (4, '"retry"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "call", "kind": "call", "config": {
      "flow": "late",
      "save_as": "got",
      "retry": {"delay": "1h"}
    }}
  ],
  "wires": [
    {"from": "start", "to": "call"}
  ]
}
', '"/"', 'ada', 'e3934419d0ea39ede786ed2e40cee4c5e61dbfe99ad3113dc80eee782d9428bd', 1798724786770);
INSERT INTO public.flow_versions VALUES (5, '"intent"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "echo", "kind": "command", "config": {
      "server": "local",
      "argv": ["echo", "sent"],
      "save_as": "got"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ got.stdout }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "echo"},
    {"from": "echo", "to": "after"}
  ]
}
', '"/"', 'ada', '474e2cc35cf3ae18a7f6d829832c38daee0ae5622bfb070743f09301d629668b', 1798724786799);
INSERT INTO public.flow_versions VALUES (6, '"safe intent"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "echo", "kind": "command", "config": {
      "server": "local",
      "argv": ["echo", "sent"],
      "save_as": "got",
      "idempotent": true,
      "retry": {"delay": "1h"}
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ got.stdout }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "echo"},
    {"from": "echo", "to": "after"}
  ]
}
', '"/"', 'ada', 'dcb0415ba8b6ee2178a8b1681058e0630a208d355f407520e898844db5e8b38e', 1798724786834);
INSERT INTO public.flow_versions VALUES (7, '"sync"', '{
  "format": 1,
  "name": "sync",
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "call", "kind": "call", "config": {
      "flow": "quote",
      "input": "{{ input }}",
      "mode": "sync",
      "save_as": "got"
    }},
    {"id": "on", "kind": "log", "config": {
      "message": "on"
    }},
    {"id": "ok", "kind": "log", "config": {
      "message": "{{ got.price }}"
    }},
    {"id": "fault", "kind": "log", "config": {
      "message": "fault {{ error.code }}"
    }},
    {"id": "error", "kind": "log", "config": {
      "message": "error {{ error.code }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "call"},
    {"from": "call", "to": "on"},
    {"from": "on", "to": "ok"},
    {"from": "call", "port": "fault", "to": "fault"},
    {"from": "call", "port": "error", "to": "error"}
  ]
}
', '"/"', 'ada', '308c5aa6b9f832f6a7c0339e4970b4f83bad3af8c80223ff57a105d10ea5cabc', 1798724786853);
INSERT INTO public.flow_versions VALUES (8, '"await"', '{
  "format": 1,
  "name": "await",
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "call", "kind": "call", "config": {
      "flow": "quote",
      "input": "{{ input }}",
      "mode": "deferred",
      "save_as": "ticket"
    }},
    {"id": "on", "kind": "log", "config": {
      "message": "on"
    }},
    {"id": "collect", "kind": "await", "config": {
      "ticket": "{{ ticket }}",
      "timeout": null,
      "save_as": "got"
    }},
    {"id": "ok", "kind": "log", "config": {
      "message": "{{ got.price }}"
    }},
    {"id": "fault", "kind": "log", "config": {
      "message": "fault {{ error.code }}"
    }},
    {"id": "error", "kind": "log", "config": {
      "message": "error {{ error.code }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "call"},
    {"from": "call", "to": "on"},
    {"from": "on", "to": "collect"},
    {"from": "collect", "to": "ok"},
    {"from": "collect", "port": "fault", "to": "fault"},
    {"from": "collect", "port": "error", "to": "error"}
  ]
}
', '"/"', 'ada', 'ba220b3f64c53fafefe589d26a7a9d4370c53db02837b8a0488f466b0725edf4', 1798724786868);
INSERT INTO public.flow_versions VALUES (9, '"callback"', '{
  "format": 1,
  "name": "callback",
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "call", "kind": "call", "config": {
      "flow": "quote",
      "input": "{{ input }}",
      "mode": "callback",
      "save_as": "ticket",
      "callback": "told"
    }},
    {"id": "on", "kind": "log", "config": {
      "message": "on"
    }}
  ],
  "wires": [
    {"from": "start", "to": "call"},
    {"from": "call", "to": "on"}
  ]
}
', '"/"', 'ada', 'ecf4b3c60696c373833719a734a5852747901511c0acd4f7525a9a66e94e8a34', 1798724786883);
INSERT INTO public.flow_versions VALUES (10, '"told"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "tell", "kind": "log", "config": {
      "message": "{{ input.status }} {{ input.output.price }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "tell"}
  ]
}
', '"/"', 'ada', '0a5c4232923ee6134c23f6265bca9718183c68cad3b3c9c838b5df989fc948e2', 1798724786902);
INSERT INTO public.flow_versions VALUES (11, '"steps"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "one", "kind": "log", "config": {
      "message": "one"
    }},
    {"id": "two", "kind": "log", "config": {
      "message": "two"
    }}
  ],
  "wires": [
    {"from": "start", "to": "one"},
    {"from": "one", "to": "two"}
  ]
}
', '"/"', 'ada', 'b2d99e7134b2caea49fa6e954dc918e57c910779ee15a228b8861d9d63280fda', 1798724786920);
INSERT INTO public.flow_versions VALUES (12, '"limited"', '{
  "format": 1,
  "limits": {"concurrent": 1},
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "after"
    }}
  ],
  "wires": [
    {"from": "start", "to": "nap"},
    {"from": "nap", "to": "after"}
  ]
}
', '"/"', 'ada', 'd45caa159274f4374cfc33ab6bc011b7a2a9487f16810f2cd15be8f5f51f6d70', 1798724786939);
INSERT INTO public.flow_versions VALUES (13, '"large"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "copy", "kind": "set", "config": {
      "values": {"rows": "{{ input.rows }}", "text": "{{ input.text }}"}
    }},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "change", "kind": "set", "config": {
      "values": {"rows": "{{ rows + [input.rows[-1]] }}", "text": "{{ text }}!"}
    }}
  ],
  "wires": [
    {"from": "start", "to": "copy"},
    {"from": "copy", "to": "nap"},
    {"from": "nap", "to": "change"}
  ]
}
', '"/"', 'ada', '14bf4f57796900804f3111ce7164660d20ded81d3fe88c5b3950927636ed9a74', 1798724786961);
INSERT INTO public.flow_versions VALUES (14, '"loop"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "each", "kind": "foreach", "config": {
      "items": "input.rows",
      "as": "row",
      "collect": "row",
      "save_as": "seen"
    }},
    {"id": "half", "kind": "if", "in": "each", "config": {
      "when": "row.id == 35"
    }},
    {"id": "ask", "kind": "approval", "in": "each", "config": {
      "title": "May I?",
      "timeout": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ seen | length }} {{ seen[0].name }} {{ seen[-1].due }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "each"},
    {"from": "each", "port": "body", "to": "half"},
    {"from": "half", "port": "true", "to": "ask"},
    {"from": "each", "to": "after"}
  ]
}
', '"/"', 'ada', '7ad7de9f80e486f9e3a3218335af0c758e9a592c39c025b65e9f71dc748ae490', 1798724786988);
INSERT INTO public.flow_versions VALUES (15, '"branches"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "divide", "kind": "log", "config": {
      "message": "{{ 1 / input.by }}"
    }},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "first", "kind": "log", "config": {
      "message": "first {{ error.code }} {{ error.node }}"
    }},
    {"id": "second", "kind": "log", "config": {
      "message": "second {{ error.code }} {{ error.node }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "divide"},
    {"from": "divide", "port": "error", "to": "nap"},
    {"from": "nap", "to": "first"},
    {"from": "divide", "port": "error", "to": "second"}
  ]
}
', '"/"', 'ada', '29d2eef0ea63637c6b0b11a956be3c5d4a2b287644966c316bdb615fd1ed1292', 1798724787006);
INSERT INTO public.flow_versions VALUES (16, '"resubmitted"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "divide", "kind": "log", "config": {
      "message": "{{ 1 / input.by }}"
    }},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "after"
    }}
  ],
  "wires": [
    {"from": "start", "to": "divide"},
    {"from": "divide", "to": "nap"},
    {"from": "nap", "to": "after"}
  ]
}
', '"/"', 'ada', '3f5a164d0e34cd251a630eb73170ababd52a07b0c669ee52d408cf5bd1ea779a', 1798724787024);
INSERT INTO public.flow_versions VALUES (17, '"failed"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "divide", "kind": "log", "config": {
      "message": "{{ 1 / input.by }}"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ input.rows | length }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "divide"},
    {"from": "divide", "to": "after"}
  ]
}
', '"/"', 'ada', '4546f0fbeeda372c74365c48e7ac3ec00314d1a55d95cf1e8412a8152dfdbd11', 1798724787040);
INSERT INTO public.flow_versions VALUES (18, '"rounds"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "each", "kind": "foreach", "config": {
      "items": "input.rows[:6]",
      "as": "row",
      "parallel": 4,
      "collect": "row.id",
      "save_as": "ids"
    }},
    {"id": "odd", "kind": "if", "in": "each", "config": {
      "when": "row.id % 2 == 1"
    }},
    {"id": "ask", "kind": "approval", "in": "each", "config": {
      "title": "May I?",
      "timeout": "36500d"
    }},
    {"id": "nap", "kind": "delay", "in": "each", "config": {
      "for": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ ids }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "each"},
    {"from": "each", "port": "body", "to": "odd"},
    {"from": "odd", "port": "true", "to": "ask"},
    {"from": "odd", "port": "false", "to": "nap"},
    {"from": "each", "to": "after"}
  ]
}
', '"/"', 'ada', 'f0731fd2007d06897ccb0d5755146fb0f26476a2b9da866fd3c65996a836a8eb', 1798724787315);
INSERT INTO public.flow_versions VALUES (19, '"failed round"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "each", "kind": "foreach", "config": {
      "items": "[2]",
      "parallel": "all"
    }},
    {"id": "nap", "kind": "delay", "in": "each", "config": {
      "for": "0s"
    }},
    {"id": "divide", "kind": "log", "in": "each", "config": {
      "message": "{{ item / input.by }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "each"},
    {"from": "each", "port": "body", "to": "nap"},
    {"from": "nap", "to": "divide"}
  ]
}
', '"/"', 'ada', 'e057d1a5e4ce97a69d3c4cfbfc24d3ed414018632901db219e79b7e898d6c833', 1798724787333);
INSERT INTO public.flow_versions VALUES (20, '"hidden"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ input.password }} {{ input.password == ''swordfish-1234'' }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "nap"},
    {"from": "nap", "to": "after"}
  ]
}
', '"/"', 'ada', 'd89467bf6bb8d2f8123fd459ea7d69ee81faf9d93f99950a4ac6293f19b8ac45', 1798724787348);
INSERT INTO public.flow_versions VALUES (21, '"file"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36500d"
    }},
    {"id": "after", "kind": "log", "config": {
      "message": "{{ input.scan.name }} {{ input.scan | text }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "nap"},
    {"from": "nap", "to": "after"}
  ]
}
', '"/"', 'ada', '034dec0860ddc26add8543f708387f264d9e9b887d007108b1aa24120a360fa3', 1798724787365);
INSERT INTO public.flow_versions VALUES (22, '"unpublished"', '{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "divide", "kind": "log", "config": {
      "message": "{{ 1 / input.by }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "divide"}
  ]
}
', '"/"', 'ada', '09a7bd87b3270ef534e3ae9c0045673b7f580460bc7643f23a5e2636903c7922', 1798724787421);
INSERT INTO public.holders VALUES (11, 'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', false);
INSERT INTO public.holders VALUES (12, 'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', false);
INSERT INTO public.holders VALUES (13, '7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', false);
INSERT INTO public.holders VALUES (13, 'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', false);
INSERT INTO public.holders VALUES (14, '7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', false);
INSERT INTO public.holders VALUES (14, 'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', false);
INSERT INTO public.holders VALUES (15, '7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', false);
INSERT INTO public.holders VALUES (15, 'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb', false);
INSERT INTO public.holders VALUES (16, '7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', false);
INSERT INTO public.holders VALUES (19, '45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6', true);
INSERT INTO public.holders VALUES (11, '7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', true);
INSERT INTO public.holders VALUES (12, '7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f', true);
INSERT INTO public.holders VALUES (13, 'face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d', false);
INSERT INTO public.ledger VALUES (1, 1, 1, 1, 'start', 'done', 1798724787078, 1798724787078, '{"port":"next"}');
INSERT INTO public.ledger VALUES (2, 1, 2, 1, 'divide', 'failed', 1798724787078, 1798724787078, '{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (3, 1, 2, 2, 'divide', 'done', 1798724787446, 1798724787446, '{"port":"next","inputs":{"input.by":4},"log":["info","0.25"]}');
INSERT INTO public.ledger VALUES (4, 2, 1, 1, 'start', 'done', 1798724787454, 1798724787454, '{"port":"next"}');
INSERT INTO public.ledger VALUES (5, 3, 1, 1, 'start', 'done', 1798724787463, 1798724787463, '{"port":"next"}');
INSERT INTO public.ledger VALUES (6, 4, 1, 1, 'start', 'done', 1798724787476, 1798724787476, '{"port":"next"}');
INSERT INTO public.ledger VALUES (7, 4, 2, 1, 'call', 'failed', 1798724787476, 1798724787478, '{"answered":true,"inputs":{"flow":"late","input":{},"mode":"sync","callback":null,"expires":null},"failure":{"kind":"error","code":"flow_unwired","reason":{"code":"flow_unwired","values":{"name":"late","hint":{"code":"did_you_mean","values":{"name":"large"}}}},"data":null,"node":"call"}}');
INSERT INTO public.ledger VALUES (8, 5, 1, 1, 'start', 'done', 1798724787487, 1798724787487, '{"port":"next"}');
INSERT INTO public.ledger VALUES (9, 7, 1, 1, 'start', 'done', 1798724787493, 1798724787493, '{"port":"next"}');
INSERT INTO public.ledger VALUES (10, 7, 2, 1, 'one', 'done', 1798724787493, 1798724787493, '{"port":"next","log":["info","one"]}');
INSERT INTO public.ledger VALUES (11, 7, 3, 1, 'two', 'done', 1798724787493, 1798724787493, '{"port":"next","log":["info","two"]}');
INSERT INTO public.ledger VALUES (12, 8, 1, 1, 'start', 'done', 1798724787505, 1798724787505, '{"port":"next"}');
INSERT INTO public.ledger VALUES (13, 9, 1, 1, 'start', 'done', 1798724787526, 1798724787526, '{"port":"next"}');
INSERT INTO public.ledger VALUES (14, 9, 2, 1, 'call', 'done', 1798724787526, 1798724787539, '{"port":"next","answered":true,"inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"deferred","callback":null,"expires":null},"result":23}');
INSERT INTO public.ledger VALUES (15, 9, 3, 1, 'on', 'done', 1798724787539, 1798724787539, '{"port":"next","log":["info","on"]}');
INSERT INTO public.ledger VALUES (16, 10, 1, 1, 'start', 'done', 1798724787546, 1798724787546, '{"port":"next"}');
INSERT INTO public.ledger VALUES (17, 10, 2, 1, 'call', 'done', 1798724787546, 1798724787558, '{"port":"next","answered":true,"inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"callback","callback":"told","expires":null},"result":24}');
INSERT INTO public.ledger VALUES (18, 10, 3, 1, 'on', 'done', 1798724787558, 1798724787558, '{"port":"next","log":["info","on"]}');
INSERT INTO public.ledger VALUES (19, 11, 1, 1, 'start', 'done', 1798724787564, 1798724787564, '{"port":"next"}');
INSERT INTO public.ledger VALUES (20, 11, 2, 1, 'copy', 'done', 1798724787564, 1798724787564, '{"port":"next","abridged":true,"packed":{"inputs":{"object":{"input.rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","input.text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}},"result":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}}}}');
INSERT INTO public.ledger VALUES (21, 12, 1, 1, 'start', 'done', 1798724787578, 1798724787578, '{"port":"next"}');
INSERT INTO public.ledger VALUES (22, 12, 2, 1, 'copy', 'done', 1798724787578, 1798724787578, '{"port":"next","abridged":true,"packed":{"inputs":{"object":{"input.rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","input.text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}},"result":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}}}}');
INSERT INTO public.ledger VALUES (23, 13, 1, 1, 'start', 'done', 1798724787588, 1798724787588, '{"port":"next"}');
INSERT INTO public.ledger VALUES (24, 13, 3, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[1],"port":"false","inputs":{"row.id":0}}');
INSERT INTO public.ledger VALUES (25, 13, 4, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[2],"port":"false","inputs":{"row.id":1}}');
INSERT INTO public.ledger VALUES (26, 13, 5, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[3],"port":"false","inputs":{"row.id":2}}');
INSERT INTO public.ledger VALUES (27, 13, 6, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[4],"port":"false","inputs":{"row.id":3}}');
INSERT INTO public.ledger VALUES (28, 13, 7, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[5],"port":"false","inputs":{"row.id":4}}');
INSERT INTO public.ledger VALUES (29, 13, 8, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[6],"port":"false","inputs":{"row.id":5}}');
INSERT INTO public.ledger VALUES (30, 13, 9, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[7],"port":"false","inputs":{"row.id":6}}');
INSERT INTO public.ledger VALUES (31, 13, 10, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[8],"port":"false","inputs":{"row.id":7}}');
INSERT INTO public.ledger VALUES (32, 13, 11, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[9],"port":"false","inputs":{"row.id":8}}');
INSERT INTO public.ledger VALUES (33, 13, 12, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[10],"port":"false","inputs":{"row.id":9}}');
INSERT INTO public.ledger VALUES (34, 13, 13, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[11],"port":"false","inputs":{"row.id":10}}');
INSERT INTO public.ledger VALUES (35, 13, 14, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[12],"port":"false","inputs":{"row.id":11}}');
INSERT INTO public.ledger VALUES (36, 13, 15, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[13],"port":"false","inputs":{"row.id":12}}');
INSERT INTO public.ledger VALUES (37, 13, 16, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[14],"port":"false","inputs":{"row.id":13}}');
INSERT INTO public.ledger VALUES (38, 13, 17, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[15],"port":"false","inputs":{"row.id":14}}');
INSERT INTO public.ledger VALUES (39, 13, 18, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[16],"port":"false","inputs":{"row.id":15}}');
INSERT INTO public.ledger VALUES (40, 13, 19, 1, 'half', 'done', 1798724787588, 1798724787588, '{"rounds":[17],"port":"false","inputs":{"row.id":16}}');
INSERT INTO public.ledger VALUES (41, 13, 20, 1, 'half', 'done', 1798724787589, 1798724787589, '{"rounds":[18],"port":"false","inputs":{"row.id":17}}');
INSERT INTO public.ledger VALUES (42, 13, 21, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[19],"port":"false","inputs":{"row.id":18}}');
INSERT INTO public.ledger VALUES (43, 13, 22, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[20],"port":"false","inputs":{"row.id":19}}');
INSERT INTO public.ledger VALUES (44, 13, 23, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[21],"port":"false","inputs":{"row.id":20}}');
INSERT INTO public.ledger VALUES (45, 13, 24, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[22],"port":"false","inputs":{"row.id":21}}');
INSERT INTO public.ledger VALUES (46, 13, 25, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[23],"port":"false","inputs":{"row.id":22}}');
INSERT INTO public.ledger VALUES (47, 13, 26, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[24],"port":"false","inputs":{"row.id":23}}');
INSERT INTO public.ledger VALUES (48, 13, 27, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[25],"port":"false","inputs":{"row.id":24}}');
INSERT INTO public.ledger VALUES (49, 13, 28, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[26],"port":"false","inputs":{"row.id":25}}');
INSERT INTO public.ledger VALUES (50, 13, 29, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[27],"port":"false","inputs":{"row.id":26}}');
INSERT INTO public.ledger VALUES (51, 13, 30, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[28],"port":"false","inputs":{"row.id":27}}');
INSERT INTO public.ledger VALUES (52, 13, 31, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[29],"port":"false","inputs":{"row.id":28}}');
INSERT INTO public.ledger VALUES (53, 13, 32, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[30],"port":"false","inputs":{"row.id":29}}');
INSERT INTO public.ledger VALUES (54, 13, 33, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[31],"port":"false","inputs":{"row.id":30}}');
INSERT INTO public.ledger VALUES (55, 13, 34, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[32],"port":"false","inputs":{"row.id":31}}');
INSERT INTO public.ledger VALUES (56, 13, 35, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[33],"port":"false","inputs":{"row.id":32}}');
INSERT INTO public.ledger VALUES (57, 13, 36, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[34],"port":"false","inputs":{"row.id":33}}');
INSERT INTO public.ledger VALUES (58, 13, 37, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[35],"port":"false","inputs":{"row.id":34}}');
INSERT INTO public.ledger VALUES (59, 13, 38, 1, 'half', 'done', 1798724787590, 1798724787590, '{"rounds":[36],"port":"true","inputs":{"row.id":35}}');
INSERT INTO public.ledger VALUES (62, 15, 1, 1, 'start', 'done', 1798724787621, 1798724787621, '{"port":"next"}');
INSERT INTO public.ledger VALUES (63, 15, 2, 1, 'divide', 'failed', 1798724787621, 1798724787621, '{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (69, 17, 1, 1, 'start', 'done', 1798724787657, 1798724787657, '{"port":"next"}');
INSERT INTO public.ledger VALUES (70, 17, 3, 1, 'nap', 'done', 1798724787665, 1798724787666, '{"rounds":[1],"port":"next","answered":true}');
INSERT INTO public.ledger VALUES (71, 17, 4, 1, 'divide', 'failed', 1798724787666, 1798724787666, '{"rounds":[1],"inputs":{"item":2,"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (72, 18, 1, 1, 'start', 'done', 1798724787749, 1798724787749, '{"port":"next"}');
INSERT INTO public.ledger VALUES (78, 22, 1, 1, 'start', 'done', 1798724787809, 1798724787809, '{"port":"next"}');
INSERT INTO public.ledger VALUES (79, 22, 2, 1, 'pick', 'done', 1798724787809, 1798724787809, '{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO public.ledger VALUES (80, 23, 1, 1, 'start', 'done', 1798724787822, 1798724787822, '{"port":"next"}');
INSERT INTO public.ledger VALUES (81, 23, 2, 1, 'pick', 'done', 1798724787822, 1798724787822, '{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO public.ledger VALUES (60, 14, 1, 1, 'start', 'done', 1798724787609, 1798724787609, '{"port":"next"}');
INSERT INTO public.ledger VALUES (61, 14, 2, 1, 'divide', 'failed', 1798724787609, 1798724787609, '{"port":"error","inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide","message":"A number was divided by zero."}}');
INSERT INTO public.ledger VALUES (64, 16, 1, 1, 'start', 'done', 1798724787634, 1798724787634, '{"port":"next"}');
INSERT INTO public.ledger VALUES (65, 16, 3, 1, 'odd', 'done', 1798724787645, 1798724787645, '{"rounds":[1],"port":"false","inputs":{"row.id":0}}');
INSERT INTO public.ledger VALUES (66, 16, 5, 1, 'odd', 'done', 1798724787645, 1798724787645, '{"rounds":[2],"port":"true","inputs":{"row.id":1}}');
INSERT INTO public.ledger VALUES (67, 16, 7, 1, 'odd', 'done', 1798724787646, 1798724787646, '{"rounds":[3],"port":"false","inputs":{"row.id":2}}');
INSERT INTO public.ledger VALUES (68, 16, 9, 1, 'odd', 'done', 1798724787646, 1798724787646, '{"rounds":[4],"port":"true","inputs":{"row.id":3}}');
INSERT INTO public.ledger VALUES (73, 19, 1, 1, 'start', 'done', 1798724787749, 1798724787749, '{"port":"next"}');
INSERT INTO public.ledger VALUES (74, 20, 1, 1, 'start', 'done', 1798724787779, 1798724787779, '{"port":"next"}');
INSERT INTO public.ledger VALUES (75, 20, 2, 1, 'divide', 'failed', 1798724787779, 1798724787779, '{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (76, 21, 1, 1, 'start', 'done', 1798724787783, 1798724787783, '{"port":"next"}');
INSERT INTO public.ledger VALUES (77, 21, 2, 1, 'one', 'done', 1798724787783, 1798724787783, '{"port":"next","log":["info","one"]}');
INSERT INTO public.ledger VALUES (82, 24, 1, 1, 'start', 'done', 1798724787827, 1798724787827, '{"port":"next"}');
INSERT INTO public.ledger VALUES (83, 24, 2, 1, 'pick', 'done', 1798724787827, 1798724787827, '{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO public.ledger VALUES (84, 25, 1, 1, 'start', 'done', 1798724787901, 1798724787901, '{"port":"next"}');
INSERT INTO public.ledger VALUES (85, 26, 1, 1, 'start', 'done', 1798724787930, 1798724787930, '{"port":"next"}');
INSERT INTO public.publications VALUES ('"quote"', 1, 1, 'default', 1798724786691, true);
INSERT INTO public.publications VALUES ('"delay"', 1, 2, 'default', 1798724786724, true);
INSERT INTO public.publications VALUES ('"approval"', 1, 3, 'default', 1798724786746, true);
INSERT INTO public.publications VALUES ('"retry"', 1, 4, 'default', 1798724786774, true);
INSERT INTO public.publications VALUES ('"intent"', 1, 5, 'default', 1798724786802, true);
INSERT INTO public.publications VALUES ('"safe intent"', 1, 6, 'default', 1798724786836, true);
INSERT INTO public.publications VALUES ('"sync"', 1, 7, 'default', 1798724786854, true);
INSERT INTO public.publications VALUES ('"await"', 1, 8, 'default', 1798724786870, true);
INSERT INTO public.publications VALUES ('"callback"', 1, 9, 'default', 1798724786886, true);
INSERT INTO public.publications VALUES ('"told"', 1, 10, 'default', 1798724786903, true);
INSERT INTO public.publications VALUES ('"steps"', 1, 11, 'default', 1798724786922, true);
INSERT INTO public.publications VALUES ('"limited"', 1, 12, 'default', 1798724786940, true);
INSERT INTO public.publications VALUES ('"large"', 1, 13, 'default', 1798724786963, true);
INSERT INTO public.publications VALUES ('"loop"', 1, 14, 'default', 1798724786989, true);
INSERT INTO public.publications VALUES ('"branches"', 1, 15, 'default', 1798724787007, true);
INSERT INTO public.publications VALUES ('"resubmitted"', 1, 16, 'default', 1798724787025, true);
INSERT INTO public.publications VALUES ('"failed"', 1, 17, 'default', 1798724787044, true);
INSERT INTO public.publications VALUES ('"rounds"', 1, 18, 'default', 1798724787317, true);
INSERT INTO public.publications VALUES ('"failed round"', 1, 19, 'default', 1798724787334, true);
INSERT INTO public.publications VALUES ('"hidden"', 1, 20, 'default', 1798724787351, true);
INSERT INTO public.publications VALUES ('"file"', 1, 21, 'default', 1798724787368, true);
INSERT INTO public.repairs VALUES (1, 1, 0, 16, '{"format":2,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T13:46:27.058+00:00"},"input":[{"by":0}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL);
INSERT INTO public.repairs VALUES (2, 1, 2, 16, '{"format":2,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T13:46:27.058+00:00"},"input":[{"by":4}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T13:46:27.078000+00:00","attempted_at":"2026-12-31T13:46:27.078000+00:00","attempt":1,"earlier_attempts":1,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL);
INSERT INTO public.rights VALUES ('ada', 'admin');
INSERT INTO public.rights VALUES ('ada', 'edit');
INSERT INTO public.rights VALUES ('ada', 'run');
INSERT INTO public.rights VALUES ('ada', 'decide');
INSERT INTO public.rights VALUES ('ada', 'decide_own');
INSERT INTO public.rounds VALUES (16, '2', 1, 'waiting', '{"format":2,"run":{},"input":[null],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"nap","visit":4,"visited_at":"2026-12-31T13:46:27.645000+00:00","attempted_at":"2026-12-31T13:46:27.645000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.645000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}', 4952324787645, NULL, false);
INSERT INTO public.rounds VALUES (16, '2', 2, 'waiting', '{"format":2,"run":{},"input":[null],"stack":[["each","beacon"],["nap","pass"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"ask","visit":6,"visited_at":"2026-12-31T13:46:27.645000+00:00","attempted_at":"2026-12-31T13:46:27.645000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:27.645000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}', 4952324787645, 6, false);
INSERT INTO public.rounds VALUES (16, '2', 3, 'waiting', '{"format":2,"run":{},"input":[null],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"nap","visit":8,"visited_at":"2026-12-31T13:46:27.646000+00:00","attempted_at":"2026-12-31T13:46:27.646000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.646000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}', 4952324787646, NULL, false);
INSERT INTO public.rounds VALUES (16, '2', 4, 'waiting', '{"format":2,"run":{},"input":[null],"stack":[["each","beacon"],["nap","pass"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"ask","visit":10,"visited_at":"2026-12-31T13:46:27.646000+00:00","attempted_at":"2026-12-31T13:46:27.646000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:27.646000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}', 4952324787646, 10, false);
INSERT INTO public.rounds VALUES (17, '2', 1, 'failed', '{"format":2,"run":{},"input":[null],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[],"visits":4,"error":null,"pending":{"node":"divide","visit":4,"visited_at":"2026-12-31T13:46:27.666000+00:00","attempted_at":"2026-12-31T13:46:27.666000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}', NULL, NULL, false);
INSERT INTO public.runs VALUES (6, '34275e4d8ed15cb8768a6d7d1ad36e4e', '"limited"', 12, NULL, 'queued', 'default', 'ada', '["ada"]', 1798724787200, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (1, 'd0b3f6ce53064aefb5a505cc361314ad', '"resubmitted"', 16, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787058, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (2, '18213c99373d23d0e67c3c1dadedae52', '"delay"', 2, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787158, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (3, '55e36b9502fc7edc6b857f42ec5d116d', '"approval"', 3, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787165, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (4, 'e5b381d464895d29a9e1c8de7d58255e', '"retry"', 4, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787175, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (5, '58816b719d9d597bde8d49b797427635', '"limited"', 12, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787184, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (7, '98c068b8d8496167d2c1917bee3661fb', '"steps"', 11, NULL, 'succeeded', 'default', 'ada', '["ada"]', 1798724787208, 1798724787498, '{"format":2,"run":{"id":7,"flow":"steps","started_at":"2026-12-31T13:46:27.208+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL, false, NULL);
INSERT INTO public.runs VALUES (8, '73cecd0ff5da9c0d9360fe4018ce3024', '"sync"', 7, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787215, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (9, '883ec82dc309c203cd4d66cd703329d3', '"await"', 8, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787222, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (10, 'a20b0bce1860ccba8715fd1e60d260f5', '"callback"', 9, NULL, 'succeeded', 'default', 'ada', '["ada"]', 1798724787228, 1798724787559, '{"format":2,"run":{"id":10,"flow":"callback","started_at":"2026-12-31T13:46:27.228+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[24]},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL, true, NULL);
INSERT INTO public.runs VALUES (11, '4071d45cd505973f08c26804586c33fc', '"large"', 13, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787238, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (12, '8bfecba52b3e82bf94a03546738ca2bd', '"large"', 13, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787257, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (13, '1f0823cbe0eb1a157e9f82f391cdf7a9', '"loop"', 14, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787271, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (14, 'da8d13e6f9dfec8e77be84753fd7c99c', '"branches"', 15, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787287, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (15, 'bac41c27d2cacbab4b4756fbcc99fa4e', '"failed"', 17, NULL, 'failed', 'default', 'ada', '["ada"]', 1798724787301, 1798724787628, '{"format":2,"run":{"id":15,"flow":"failed","started_at":"2026-12-31T13:46:27.301+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T13:46:27.621000+00:00","attempted_at":"2026-12-31T13:46:27.621000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', false, NULL);
INSERT INTO public.runs VALUES (16, '76b2424c35a6d9d2c98385f49467f92c', '"rounds"', 18, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787380, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (17, '1622ac93bf4d8354413ac6a0404a786f', '"failed round"', 19, NULL, 'failed', 'default', 'ada', '["ada"]', 1798724787388, 1798724787729, '{"format":2,"run":{"id":17,"flow":"failed round","started_at":"2026-12-31T13:46:27.388+00:00"},"input":[{"by":0}],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T13:46:27.657000+00:00","attempted_at":"2026-12-31T13:46:27.657000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"rounds":1,"items":[[2]],"error_before":null,"round":1,"item":[null],"collected":[],"weight":0,"gap":null,"next_start":null,"between":false,"parallel":true,"start":null,"forked":false,"unfinished":1,"halted":true}],"visits":4,"error":null,"pending":null,"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":1,"only_first":false,"hidden":null}', '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', false, NULL);
INSERT INTO public.runs VALUES (18, 'dabf05645b2809a27298e94a6b2ea461', '"hidden"', 20, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787392, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (19, 'cb169a5bdb46e1a11236e3238d0e8582', '"file"', 21, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787415, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (20, '448df298e32a2cedf46370645551b44d', '"unpublished"', 22, NULL, 'failed', 'default', 'ada', '["ada"]', 1798724787423, 1798724787797, '{"format":2,"run":{"id":20,"flow":"unpublished","started_at":"2026-12-31T13:46:27.423+00:00"},"input":[{"by":0}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T13:46:27.779000+00:00","attempted_at":"2026-12-31T13:46:27.779000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', false, '"/unpublished.flow.json"');
INSERT INTO public.runs VALUES (22, '2de743163b9567cbbbdbe812f914d5a0', '"quote"', 1, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787513, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (21, '0a13af6b045b639d97fbb7606a30d6d4', '"steps"', 11, NULL, 'paused', 'default', 'ada', '["ada"]', 1798724787428, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (23, 'e640cbadebaccd6e1bd729222a2298a9', '"quote"', 1, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787535, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (24, '36d19aa56711c699ecc1b07ff82129d8', '"quote"', 1, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798724787554, NULL, NULL, NULL, true, NULL);
INSERT INTO public.runs VALUES (25, '6d1a69d0240a763b586f4402ecbab930', '"intent"', 5, NULL, 'running', 'default', 'ada', '["ada"]', 1798724787894, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (26, '3dcf951ee26b66e64065d0fea261f7d3', '"safe intent"', 6, NULL, 'running', 'default', 'ada', '["ada"]', 1798724787926, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES (27, '3a82c6f70bef549df13e2652b6fc15e3', '"steps"', 11, NULL, 'queued', 'default', 'ada', '["ada"]', 1798724787947, NULL, NULL, NULL, false, NULL);
INSERT INTO public.store_keys VALUES ('99b2889d3f09', 1798724787408, false);
INSERT INTO public.triggers VALUES (1, '"quote"', 'manual', 1, 1798724786695, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (2, '"delay"', 'manual', 1, 1798724786727, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (3, '"approval"', 'manual', 1, 1798724786751, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (4, '"retry"', 'manual', 1, 1798724786776, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (5, '"intent"', 'manual', 1, 1798724786813, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (6, '"safe intent"', 'manual', 1, 1798724786839, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (7, '"sync"', 'manual', 1, 1798724786856, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (8, '"await"', 'manual', 1, 1798724786872, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (9, '"callback"', 'manual', 1, 1798724786890, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (10, '"told"', 'manual', 1, 1798724786907, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (11, '"steps"', 'manual', 1, 1798724786925, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (12, '"limited"', 'manual', 1, 1798724786942, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (13, '"large"', 'manual', 1, 1798724786967, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (14, '"loop"', 'manual', 1, 1798724786996, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (15, '"branches"', 'manual', 1, 1798724787011, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (16, '"resubmitted"', 'manual', 1, 1798724787026, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (17, '"failed"', 'manual', 1, 1798724787045, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (18, '"rounds"', 'manual', 1, 1798724787321, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (19, '"failed round"', 'manual', 1, 1798724787336, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (20, '"hidden"', 'manual', 1, 1798724787353, '[]', NULL, NULL, NULL);
INSERT INTO public.triggers VALUES (21, '"file"', 'manual', 1, 1798724787370, '[]', NULL, NULL, NULL);
INSERT INTO public.waits VALUES (6, 'default', '{"format":2,"run":{"id":6,"flow":"limited","started_at":"2026-12-31T13:46:27.200+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, '"limited"', 1, true, NULL);
INSERT INTO public.waits VALUES (1, 'default', '{"format":2,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T13:46:27.058+00:00"},"input":[{"by":4}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.446000+00:00","attempted_at":"2026-12-31T13:46:27.446000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.446000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787446, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (2, 'default', '{"format":2,"run":{"id":2,"flow":"delay","started_at":"2026-12-31T13:46:27.158+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:27.454000+00:00","attempted_at":"2026-12-31T13:46:27.454000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.454000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787454, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (3, 'default', '{"format":2,"run":{"id":3,"flow":"approval","started_at":"2026-12-31T13:46:27.165+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"ask","visit":2,"visited_at":"2026-12-31T13:46:27.463000+00:00","attempted_at":"2026-12-31T13:46:27.463000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:27.463000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787463, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (4, 'default', '{"format":2,"run":{"id":4,"flow":"retry","started_at":"2026-12-31T13:46:27.175+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T13:46:27.476000+00:00","attempted_at":"2026-12-31T13:46:27.476000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":"2026-12-31T14:46:27.478000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798728387478, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (5, 'default', '{"format":2,"run":{"id":5,"flow":"limited","started_at":"2026-12-31T13:46:27.184+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:27.487000+00:00","attempted_at":"2026-12-31T13:46:27.487000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.487000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787487, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, '"limited"', 1, false, NULL);
INSERT INTO public.waits VALUES (11, 'default', '{"format":2,"run":{"id":11,"flow":"large","started_at":"2026-12-31T13:46:27.238+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"}},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.564000+00:00","attempted_at":"2026-12-31T13:46:27.564000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.564000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787564, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (8, 'default', '{"format":2,"run":{"id":8,"flow":"sync","started_at":"2026-12-31T13:46:27.215+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T13:46:27.505000+00:00","attempted_at":"2026-12-31T13:46:27.505000+00:00","attempt":1,"earlier_attempts":0,"wait":"call","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (9, 'default', '{"format":2,"run":{"id":9,"flow":"await","started_at":"2026-12-31T13:46:27.222+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[23]},"loops":[],"visits":4,"error":null,"pending":{"node":"collect","visit":4,"visited_at":"2026-12-31T13:46:27.540000+00:00","attempted_at":"2026-12-31T13:46:27.540000+00:00","attempt":1,"earlier_attempts":0,"wait":"call","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (12, 'default', '{"format":2,"run":{"id":12,"flow":"large","started_at":"2026-12-31T13:46:27.257+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"}},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.578000+00:00","attempted_at":"2026-12-31T13:46:27.578000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.578000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787578, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (18, 'default', '{"format":2,"run":{"id":18,"flow":"hidden","started_at":"2026-12-31T13:46:27.392+00:00"},"input":{"shown":[{"password":"********"}],"true":{"key":"99b2889d3f09","cipher":"ZE3M6vY1aB5suLxdoa1zA7jX/sAl2NZ4NHvD6OOFe0j+o9FI2rMn9HTP6LUu"}},"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:27.749000+00:00","attempted_at":"2026-12-31T13:46:27.749000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.749000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":{"secrets":[[]],"batches":[{"shown":[[]],"true":{"key":"99b2889d3f09","cipher":"Xp5Rhk/UPjC3Gv//X1ZhIxCV/frKk/s9hwJKyFFmqaS3Wg=="}}],"paths":[],"lost":false}}', 4952324787749, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (16, 'default', '{"format":2,"run":{"id":16,"flow":"rounds","started_at":"2026-12-31T13:46:27.380+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f"}},"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T13:46:27.634000+00:00","attempted_at":"2026-12-31T13:46:27.634000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"rounds":6,"items":[[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25}]],"error_before":null,"round":4,"item":[null],"collected":[],"weight":0,"gap":null,"next_start":null,"between":false,"parallel":true,"start":null,"forked":true,"unfinished":4,"halted":false}],"visits":10,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":2,"only_first":false,"hidden":null}', 4952324787645, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (19, 'default', '{"format":2,"run":{"id":19,"flow":"file","started_at":"2026-12-31T13:46:27.415+00:00"},"input":[{"scan":{"file":NaN,"name":"scan.txt","type":"text/plain","size":8,"sha256":"45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6","address":["45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6",null]}}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:27.749000+00:00","attempted_at":"2026-12-31T13:46:27.749000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.749000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787749, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (22, 'default', '{"format":2,"run":{"id":22,"flow":"quote","started_at":"2026-12-31T13:46:27.513+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.809000+00:00","attempted_at":"2026-12-31T13:46:27.809000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T14:46:27.809000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798728387809, NULL, 0, NULL, false, false, 0, NULL, 8, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (21, 'default', '{"format":2,"run":{"id":21,"flow":"steps","started_at":"2026-12-31T13:46:27.428+00:00"},"input":[{}],"stack":[["two","run"]],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', NULL, NULL, 0, NULL, false, true, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (23, 'default', '{"format":2,"run":{"id":23,"flow":"quote","started_at":"2026-12-31T13:46:27.535+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.822000+00:00","attempted_at":"2026-12-31T13:46:27.822000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T14:46:27.822000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798728387822, NULL, 0, NULL, false, false, 0, NULL, 9, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (24, 'default', '{"format":2,"run":{"id":24,"flow":"quote","started_at":"2026-12-31T13:46:27.554+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.827000+00:00","attempted_at":"2026-12-31T13:46:27.827000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T14:46:27.827000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798728387827, NULL, 0, NULL, false, false, 0, NULL, 10, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (13, 'default', '{"format":2,"run":{"id":13,"flow":"loop","started_at":"2026-12-31T13:46:27.271+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T13:46:27.588000+00:00","attempted_at":"2026-12-31T13:46:27.588000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"rounds":40,"items":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","error_before":null,"round":36,"item":[{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25}],"collected":["face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d",[[{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25}]],[[{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25}]]],"weight":105,"gap":null,"next_start":null,"between":false,"parallel":false,"start":null,"forked":false,"unfinished":0,"halted":false}],"visits":39,"error":null,"pending":{"node":"ask","visit":39,"visited_at":"2026-12-31T13:46:27.590000+00:00","attempted_at":"2026-12-31T13:46:27.590000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:27.590000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787590, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (25, 'default', '{"format":2,"run":{"id":25,"flow":"intent","started_at":"2026-12-31T13:46:27.894+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T13:46:27.901000+00:00","attempted_at":"2026-12-31T13:46:27.901000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798724817901, '2257f9d9d978b49e66b75edcb9b920f6', 1, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (26, 'default', '{"format":2,"run":{"id":26,"flow":"safe intent","started_at":"2026-12-31T13:46:27.926+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T13:46:27.930000+00:00","attempted_at":"2026-12-31T13:46:27.930000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798724817930, 'd347e3e017e3df2f5c3d2e4b51de026c', 1, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (27, 'default', '{"format":2,"run":{"id":27,"flow":"steps","started_at":"2026-12-31T13:46:27.947+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}', 1798724787950, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO public.waits VALUES (14, 'default', '{"format":2,"run":{"id":14,"flow":"branches","started_at":"2026-12-31T13:46:27.287+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[["second","run"]],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide","message":"A number was divided by zero."}],"data":[null],"visit":2},"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:27.609000+00:00","attempted_at":"2026-12-31T13:46:27.609000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:27.609000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{"second":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide","message":"A number was divided by zero."}],"data":[null],"visit":2}},"watched":{},"commits":0,"only_first":false,"hidden":null}', 4952324787609, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false, NULL);
SELECT pg_catalog.setval('public.approvals_id_seq', 4, true);
SELECT pg_catalog.setval('public.audit_id_seq', 23, true);
SELECT pg_catalog.setval('public.failed_events_id_seq', 4, true);
SELECT pg_catalog.setval('public.flow_versions_id_seq', 22, true);
SELECT pg_catalog.setval('public.ledger_id_seq', 85, true);
SELECT pg_catalog.setval('public.memories_id_seq', 1, false);
SELECT pg_catalog.setval('public.memory_keys_id_seq', 1, false);
SELECT pg_catalog.setval('public.notices_id_seq', 1, false);
SELECT pg_catalog.setval('public.repairs_id_seq', 2, true);
SELECT pg_catalog.setval('public.runs_id_seq', 27, true);
SELECT pg_catalog.setval('public.triggers_id_seq', 21, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT pk_accounts PRIMARY KEY (name);
ALTER TABLE ONLY public.approval_links
    ADD CONSTRAINT pk_approval_links PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.approval_mails
    ADD CONSTRAINT pk_approval_mails PRIMARY KEY (approval, account);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT pk_approvals PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT pk_audit PRIMARY KEY (id);
ALTER TABLE ONLY public.blob_pieces
    ADD CONSTRAINT pk_blob_pieces PRIMARY KEY (digest, number);
ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT pk_blobs PRIMARY KEY (digest);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT pk_calls PRIMARY KEY (run);
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT pk_connections PRIMARY KEY (name);
ALTER TABLE ONLY public.failed_events
    ADD CONSTRAINT pk_failed_events PRIMARY KEY (id);
ALTER TABLE ONLY public.flow_versions
    ADD CONSTRAINT pk_flow_versions PRIMARY KEY (id);
ALTER TABLE ONLY public.handler_runs
    ADD CONSTRAINT pk_handler_runs PRIMARY KEY (run);
ALTER TABLE ONLY public.holders
    ADD CONSTRAINT pk_holders PRIMARY KEY (run, digest);
ALTER TABLE ONLY public.hook_keys
    ADD CONSTRAINT pk_hook_keys PRIMARY KEY (trigger, key_hash);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT pk_ledger PRIMARY KEY (id);
ALTER TABLE ONLY public.login_failures
    ADD CONSTRAINT pk_login_failures PRIMARY KEY (counter);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT pk_logins PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.mail_marks
    ADD CONSTRAINT pk_mail_marks PRIMARY KEY (trigger);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT pk_memories PRIMARY KEY (id);
ALTER TABLE ONLY public.memory_holders
    ADD CONSTRAINT pk_memory_holders PRIMARY KEY (key, digest);
ALTER TABLE ONLY public.memory_items
    ADD CONSTRAINT pk_memory_items PRIMARY KEY (key, digest);
ALTER TABLE ONLY public.memory_keys
    ADD CONSTRAINT pk_memory_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT pk_notices PRIMARY KEY (id);
ALTER TABLE ONLY public.publications
    ADD CONSTRAINT pk_publications PRIMARY KEY (name, number);
ALTER TABLE ONLY public.repairs
    ADD CONSTRAINT pk_repairs PRIMARY KEY (id);
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT pk_responses PRIMARY KEY (run);
ALTER TABLE ONLY public.rights
    ADD CONSTRAINT pk_rights PRIMARY KEY (account, name);
ALTER TABLE ONLY public.round_hints
    ADD CONSTRAINT pk_round_hints PRIMARY KEY (run, visit);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT pk_rounds PRIMARY KEY (run, fork, number);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.secret_names
    ADD CONSTRAINT pk_secret_names PRIMARY KEY (name);
ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT pk_seen_files PRIMARY KEY (trigger, folder_hash, name);
ALTER TABLE ONLY public.seen_mail
    ADD CONSTRAINT pk_seen_mail PRIMARY KEY (trigger, fingerprint);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT pk_servers PRIMARY KEY (name);
ALTER TABLE ONLY public.store_keys
    ADD CONSTRAINT pk_store_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT pk_triggers PRIMARY KEY (id);
ALTER TABLE ONLY public.waits
    ADD CONSTRAINT pk_waits PRIMARY KEY (run);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT uq_approvals_run_visit UNIQUE (run, visit);
ALTER TABLE ONLY public.flow_versions
    ADD CONSTRAINT uq_flow_versions_digest UNIQUE (digest);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT uq_ledger_run_visit_attempt UNIQUE (run, visit, attempt);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT uq_memories_digest UNIQUE (digest);
ALTER TABLE ONLY public.memory_keys
    ADD CONSTRAINT uq_memory_keys_digest_memory UNIQUE (digest, memory);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT uq_triggers_flow UNIQUE (flow);
CREATE INDEX ix_approval_mails_due_at ON public.approval_mails USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_approvals_status_id ON public.approvals USING btree (status, id);
CREATE INDEX ix_calls_caller_visit ON public.calls USING btree (caller, visit);
CREATE INDEX ix_failed_events_run ON public.failed_events USING btree (run);
CREATE INDEX ix_failed_events_status_id ON public.failed_events USING btree (status, id);
CREATE INDEX ix_holders_digest ON public.holders USING btree (digest);
CREATE INDEX ix_hook_keys_run ON public.hook_keys USING btree (run);
CREATE INDEX ix_ledger_run_id ON public.ledger USING btree (run, id);
CREATE INDEX ix_login_failures_last_at ON public.login_failures USING btree (last_at);
CREATE INDEX ix_memory_holders_digest ON public.memory_holders USING btree (digest);
CREATE INDEX ix_memory_items_key_seen_at ON public.memory_items USING btree (key, seen_at) WHERE (seen_at IS NOT NULL);
CREATE INDEX ix_memory_keys_memory_expires_at ON public.memory_keys USING btree (memory, expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX ix_memory_keys_memory_id ON public.memory_keys USING btree (memory, id);
CREATE INDEX ix_notices_dismissed_id ON public.notices USING btree (dismissed, id);
CREATE INDEX ix_publications_live_name ON public.publications USING btree (live, name);
CREATE INDEX ix_repairs_run_id ON public.repairs USING btree (run, id);
CREATE INDEX ix_repairs_version ON public.repairs USING btree (version);
CREATE INDEX ix_rounds_run_awaits ON public.rounds USING btree (run, awaits) WHERE (awaits IS NOT NULL);
CREATE INDEX ix_rounds_run_wake_at ON public.rounds USING btree (run, wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX ix_runs_flow_id ON public.runs USING btree (flow, id);
CREATE INDEX ix_runs_status_id ON public.runs USING btree (status, id);
CREATE INDEX ix_runs_version ON public.runs USING btree (version);
CREATE INDEX ix_triggers_type ON public.triggers USING btree (type);
CREATE INDEX ix_waits_lane_in_line_run ON public.waits USING btree (lane, in_line, run) WHERE (lane IS NOT NULL);
CREATE INDEX ix_waits_pool_wake_at ON public.waits USING btree (pool, wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX ix_waits_root_wake_at ON public.waits USING btree (root, wake_at) WHERE (root IS NOT NULL);
CREATE INDEX ix_waits_start_before ON public.waits USING btree (start_before) WHERE (start_before IS NOT NULL);
ALTER TABLE ONLY public.approval_links
    ADD CONSTRAINT fk_approval_links_account FOREIGN KEY (account) REFERENCES public.accounts(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.approval_links
    ADD CONSTRAINT fk_approval_links_approval FOREIGN KEY (approval) REFERENCES public.approvals(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.approval_mails
    ADD CONSTRAINT fk_approval_mails_account FOREIGN KEY (account) REFERENCES public.accounts(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.approval_mails
    ADD CONSTRAINT fk_approval_mails_approval FOREIGN KEY (approval) REFERENCES public.approvals(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.blob_pieces
    ADD CONSTRAINT fk_blob_pieces_digest FOREIGN KEY (digest) REFERENCES public.blobs(digest) ON DELETE CASCADE;
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT fk_calls_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.failed_events
    ADD CONSTRAINT fk_failed_events_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.handler_runs
    ADD CONSTRAINT fk_handler_runs_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.holders
    ADD CONSTRAINT fk_holders_digest FOREIGN KEY (digest) REFERENCES public.blobs(digest);
ALTER TABLE ONLY public.holders
    ADD CONSTRAINT fk_holders_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hook_keys
    ADD CONSTRAINT fk_hook_keys_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hook_keys
    ADD CONSTRAINT fk_hook_keys_trigger FOREIGN KEY (trigger) REFERENCES public.triggers(id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT fk_ledger_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT fk_logins_account FOREIGN KEY (account) REFERENCES public.accounts(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.mail_marks
    ADD CONSTRAINT fk_mail_marks_trigger FOREIGN KEY (trigger) REFERENCES public.triggers(id);
ALTER TABLE ONLY public.memory_holders
    ADD CONSTRAINT fk_memory_holders_digest FOREIGN KEY (digest) REFERENCES public.blobs(digest);
ALTER TABLE ONLY public.memory_holders
    ADD CONSTRAINT fk_memory_holders_key FOREIGN KEY (key) REFERENCES public.memory_keys(id);
ALTER TABLE ONLY public.memory_items
    ADD CONSTRAINT fk_memory_items_key FOREIGN KEY (key) REFERENCES public.memory_keys(id);
ALTER TABLE ONLY public.memory_keys
    ADD CONSTRAINT fk_memory_keys_memory FOREIGN KEY (memory) REFERENCES public.memories(id);
ALTER TABLE ONLY public.publications
    ADD CONSTRAINT fk_publications_version FOREIGN KEY (version) REFERENCES public.flow_versions(id);
ALTER TABLE ONLY public.repairs
    ADD CONSTRAINT fk_repairs_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.repairs
    ADD CONSTRAINT fk_repairs_version FOREIGN KEY (version) REFERENCES public.flow_versions(id);
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT fk_responses_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rights
    ADD CONSTRAINT fk_rights_account FOREIGN KEY (account) REFERENCES public.accounts(name);
ALTER TABLE ONLY public.round_hints
    ADD CONSTRAINT fk_round_hints_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT fk_rounds_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_version FOREIGN KEY (version) REFERENCES public.flow_versions(id);
ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT fk_seen_files_trigger FOREIGN KEY (trigger) REFERENCES public.triggers(id);
ALTER TABLE ONLY public.seen_mail
    ADD CONSTRAINT fk_seen_mail_trigger FOREIGN KEY (trigger) REFERENCES public.triggers(id);
ALTER TABLE ONLY public.waits
    ADD CONSTRAINT fk_waits_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
