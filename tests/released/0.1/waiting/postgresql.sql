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
    created_at bigint NOT NULL
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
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
    comment text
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
CREATE TABLE public.hook_keys (
    trigger bigint NOT NULL,
    key_hash text NOT NULL,
    run bigint NOT NULL
);
CREATE TABLE public.kept_values (
    run bigint NOT NULL,
    digest text NOT NULL,
    body text NOT NULL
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
CREATE TABLE public.rights (
    account text NOT NULL,
    name character varying(20) NOT NULL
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
    tied boolean NOT NULL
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
CREATE TABLE public.servers (
    name text NOT NULL,
    settings text NOT NULL
);
CREATE TABLE public.triggers (
    id bigint NOT NULL,
    flow text NOT NULL,
    type character varying(20) NOT NULL,
    revision bigint NOT NULL,
    fired_until bigint NOT NULL,
    former_schedules text NOT NULL,
    token_hash text,
    trouble text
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
    expires_at bigint,
    lane text,
    room integer,
    in_line boolean NOT NULL
);
ALTER TABLE ONLY public.approvals ALTER COLUMN id SET DEFAULT nextval('public.approvals_id_seq'::regclass);
ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);
ALTER TABLE ONLY public.failed_events ALTER COLUMN id SET DEFAULT nextval('public.failed_events_id_seq'::regclass);
ALTER TABLE ONLY public.flow_versions ALTER COLUMN id SET DEFAULT nextval('public.flow_versions_id_seq'::regclass);
ALTER TABLE ONLY public.ledger ALTER COLUMN id SET DEFAULT nextval('public.ledger_id_seq'::regclass);
ALTER TABLE ONLY public.notices ALTER COLUMN id SET DEFAULT nextval('public.notices_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.triggers ALTER COLUMN id SET DEFAULT nextval('public.triggers_id_seq'::regclass);
INSERT INTO public.accounts VALUES ('ada', '$argon2id$v=19$m=65536,t=3,p=4$UarADLtjWnJs7mMZIXRxJA$HsQAmliI9QXRfzGT1iXQ8IFUYTrmPtV/zMnYhaFGs4M', 1798694708697);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.approvals VALUES (1, 3, 2, 'ask', '"approval"', '"May I?"', '""', '[]', 1798694709225, 4952294709225, 'rejected', 'pending', false, NULL, NULL, NULL);
INSERT INTO public.approvals VALUES (2, 13, 39, 'ask', '"loop"', '"May I?"', '""', '[]', 1798694709342, 4952294709342, 'rejected', 'pending', false, NULL, NULL, NULL);
INSERT INTO public.audit VALUES (1, 1798694708959, 'ada', 'granted', '{"account":"ada","rights":["decide","decide_own"]}');
INSERT INTO public.audit VALUES (2, 1798694708974, 'ada', 'published', '{"flow":"quote","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (3, 1798694708992, 'ada', 'published', '{"flow":"delay","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (4, 1798694709004, 'ada', 'published', '{"flow":"approval","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (5, 1798694709015, 'ada', 'published', '{"flow":"retry","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (6, 1798694709027, 'ada', 'published', '{"flow":"intent","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (7, 1798694709034, 'ada', 'published', '{"flow":"safe intent","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (8, 1798694709041, 'ada', 'published', '{"flow":"sync","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (9, 1798694709047, 'ada', 'published', '{"flow":"await","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (10, 1798694709052, 'ada', 'published', '{"flow":"callback","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (11, 1798694709057, 'ada', 'published', '{"flow":"told","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (12, 1798694709063, 'ada', 'published', '{"flow":"steps","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (13, 1798694709068, 'ada', 'published', '{"flow":"limited","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (14, 1798694709073, 'ada', 'published', '{"flow":"large","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (15, 1798694709079, 'ada', 'published', '{"flow":"loop","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (16, 1798694709088, 'ada', 'published', '{"flow":"branches","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (17, 1798694709096, 'ada', 'published', '{"flow":"resubmitted","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (18, 1798694709106, 'ada', 'published', '{"flow":"failed","version":1,"pool":"default"}');
INSERT INTO public.audit VALUES (19, 1798694709158, 'ada', 'resubmitted', '{"run":1,"variables":["input.by"],"version":16}');
INSERT INTO public.calls VALUES (17, 8, 2, 'call', 8, 1, 'sync', NULL, false, '1999f4499f4a076598a36433fd847cfb', false);
INSERT INTO public.calls VALUES (18, 9, 2, 'call', 9, 1, 'deferred', NULL, false, '737c0042e130ec3a9fb14d8ce4b19d17', false);
INSERT INTO public.calls VALUES (19, 10, 2, 'call', 10, 1, 'callback', '"told"', false, '1557582d8c6ea19a734523fb70614498', false);
INSERT INTO public.failed_events VALUES (1, 1, '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', 1, 1798694709127, 'resubmitted');
INSERT INTO public.failed_events VALUES (2, 15, '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', 1, 1798694709389, 'open');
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
', '"/"', 'ada', 'ae84cccb12d175fd00b168c50912b0039a6d6f24122afe3b6c2b2b971832e0c2', 1798694708970);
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
', '"/"', 'ada', 'f0f9962e12bfae25c7c31caf8bb172a65cf9ae8815b31fcef757ac6a327421ea', 1798694708990);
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
', '"/"', 'ada', 'f95b050eb182b41e18e55bdf6d3593d7ecd2bb214f758279a0ae67e841900af6', 1798694709001);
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
', '"/"', 'ada', 'e3934419d0ea39ede786ed2e40cee4c5e61dbfe99ad3113dc80eee782d9428bd', 1798694709012);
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
', '"/"', 'ada', '474e2cc35cf3ae18a7f6d829832c38daee0ae5622bfb070743f09301d629668b', 1798694709025);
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
', '"/"', 'ada', 'dcb0415ba8b6ee2178a8b1681058e0630a208d355f407520e898844db5e8b38e', 1798694709033);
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
', '"/"', 'ada', '308c5aa6b9f832f6a7c0339e4970b4f83bad3af8c80223ff57a105d10ea5cabc', 1798694709040);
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
', '"/"', 'ada', 'ba220b3f64c53fafefe589d26a7a9d4370c53db02837b8a0488f466b0725edf4', 1798694709046);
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
', '"/"', 'ada', 'ecf4b3c60696c373833719a734a5852747901511c0acd4f7525a9a66e94e8a34', 1798694709051);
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
', '"/"', 'ada', '0a5c4232923ee6134c23f6265bca9718183c68cad3b3c9c838b5df989fc948e2', 1798694709056);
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
', '"/"', 'ada', 'b2d99e7134b2caea49fa6e954dc918e57c910779ee15a228b8861d9d63280fda', 1798694709061);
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
', '"/"', 'ada', 'd45caa159274f4374cfc33ab6bc011b7a2a9487f16810f2cd15be8f5f51f6d70', 1798694709066);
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
', '"/"', 'ada', '14bf4f57796900804f3111ce7164660d20ded81d3fe88c5b3950927636ed9a74', 1798694709071);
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
', '"/"', 'ada', '7ad7de9f80e486f9e3a3218335af0c758e9a592c39c025b65e9f71dc748ae490', 1798694709078);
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
', '"/"', 'ada', '29d2eef0ea63637c6b0b11a956be3c5d4a2b287644966c316bdb615fd1ed1292', 1798694709085);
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
', '"/"', 'ada', '3f5a164d0e34cd251a630eb73170ababd52a07b0c669ee52d408cf5bd1ea779a', 1798694709095);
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
', '"/"', 'ada', '4546f0fbeeda372c74365c48e7ac3ec00314d1a55d95cf1e8412a8152dfdbd11', 1798694709104);
INSERT INTO public.kept_values VALUES (11, '6dbce7e7758cb8d71baa89d0ee4852bb', '{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO public.kept_values VALUES (12, '6dbce7e7758cb8d71baa89d0ee4852bb', '{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO public.kept_values VALUES (13, '6dbce7e7758cb8d71baa89d0ee4852bb', '{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO public.kept_values VALUES (14, '6dbce7e7758cb8d71baa89d0ee4852bb', '{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO public.kept_values VALUES (15, '6dbce7e7758cb8d71baa89d0ee4852bb', '{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO public.kept_values VALUES (11, '7a84d64cd841cb3a4be463165ab33840', '[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}]');
INSERT INTO public.kept_values VALUES (11, '03747198fd3579144ce0e605cd551836', '"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 "');
INSERT INTO public.kept_values VALUES (12, '7a84d64cd841cb3a4be463165ab33840', '[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}]');
INSERT INTO public.kept_values VALUES (12, '03747198fd3579144ce0e605cd551836', '"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 "');
INSERT INTO public.kept_values VALUES (13, '7a84d64cd841cb3a4be463165ab33840', '[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}]');
INSERT INTO public.kept_values VALUES (13, 'face06da1e440d915f091ca34365d07e', '[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25}]');
INSERT INTO public.ledger VALUES (1, 1, 1, 1, 'start', 'done', 1798694709117, 1798694709117, '{"port":"next"}');
INSERT INTO public.ledger VALUES (2, 1, 2, 1, 'divide', 'failed', 1798694709117, 1798694709117, '{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (3, 1, 2, 2, 'divide', 'done', 1798694709212, 1798694709212, '{"port":"next","inputs":{"input.by":4},"log":["info","0.25"]}');
INSERT INTO public.ledger VALUES (4, 2, 1, 1, 'start', 'done', 1798694709221, 1798694709221, '{"port":"next"}');
INSERT INTO public.ledger VALUES (5, 3, 1, 1, 'start', 'done', 1798694709225, 1798694709225, '{"port":"next"}');
INSERT INTO public.ledger VALUES (6, 4, 1, 1, 'start', 'done', 1798694709232, 1798694709232, '{"port":"next"}');
INSERT INTO public.ledger VALUES (7, 4, 2, 1, 'call', 'failed', 1798694709232, 1798694709234, '{"inputs":{"flow":"late","input":{},"mode":"sync","callback":null,"expires":null},"answered":true,"failure":{"kind":"error","code":"flow_unwired","reason":{"code":"flow_unwired","values":{"name":"late","hint":{"code":"did_you_mean","values":{"name":"large"}}}},"data":null,"node":"call"}}');
INSERT INTO public.ledger VALUES (8, 5, 1, 1, 'start', 'done', 1798694709241, 1798694709241, '{"port":"next"}');
INSERT INTO public.ledger VALUES (9, 7, 1, 1, 'start', 'done', 1798694709245, 1798694709245, '{"port":"next"}');
INSERT INTO public.ledger VALUES (10, 7, 2, 1, 'one', 'done', 1798694709245, 1798694709245, '{"port":"next","log":["info","one"]}');
INSERT INTO public.ledger VALUES (11, 7, 3, 1, 'two', 'done', 1798694709245, 1798694709245, '{"port":"next","log":["info","two"]}');
INSERT INTO public.ledger VALUES (12, 8, 1, 1, 'start', 'done', 1798694709252, 1798694709252, '{"port":"next"}');
INSERT INTO public.ledger VALUES (13, 9, 1, 1, 'start', 'done', 1798694709276, 1798694709276, '{"port":"next"}');
INSERT INTO public.ledger VALUES (14, 9, 2, 1, 'call', 'done', 1798694709276, 1798694709294, '{"port":"next","inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"deferred","callback":null,"expires":null},"result":18,"answered":true}');
INSERT INTO public.ledger VALUES (15, 9, 3, 1, 'on', 'done', 1798694709294, 1798694709294, '{"port":"next","log":["info","on"]}');
INSERT INTO public.ledger VALUES (16, 10, 1, 1, 'start', 'done', 1798694709304, 1798694709304, '{"port":"next"}');
INSERT INTO public.ledger VALUES (17, 10, 2, 1, 'call', 'done', 1798694709304, 1798694709317, '{"port":"next","inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"callback","callback":"told","expires":null},"result":19,"answered":true}');
INSERT INTO public.ledger VALUES (18, 10, 3, 1, 'on', 'done', 1798694709317, 1798694709317, '{"port":"next","log":["info","on"]}');
INSERT INTO public.ledger VALUES (19, 11, 1, 1, 'start', 'done', 1798694709327, 1798694709327, '{"port":"next"}');
INSERT INTO public.ledger VALUES (20, 11, 2, 1, 'copy', 'done', 1798694709327, 1798694709327, '{"port":"next","inputs":{"input.rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"input.text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"result":{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"abridged":true}');
INSERT INTO public.ledger VALUES (21, 12, 1, 1, 'start', 'done', 1798694709334, 1798694709334, '{"port":"next"}');
INSERT INTO public.ledger VALUES (22, 12, 2, 1, 'copy', 'done', 1798694709334, 1798694709334, '{"port":"next","inputs":{"input.rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"input.text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"result":{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"abridged":true}');
INSERT INTO public.ledger VALUES (23, 13, 1, 1, 'start', 'done', 1798694709341, 1798694709341, '{"port":"next"}');
INSERT INTO public.ledger VALUES (24, 13, 3, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[1],"port":"false","inputs":{"row.id":0}}');
INSERT INTO public.ledger VALUES (25, 13, 4, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[2],"port":"false","inputs":{"row.id":1}}');
INSERT INTO public.ledger VALUES (26, 13, 5, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[3],"port":"false","inputs":{"row.id":2}}');
INSERT INTO public.ledger VALUES (27, 13, 6, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[4],"port":"false","inputs":{"row.id":3}}');
INSERT INTO public.ledger VALUES (28, 13, 7, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[5],"port":"false","inputs":{"row.id":4}}');
INSERT INTO public.ledger VALUES (29, 13, 8, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[6],"port":"false","inputs":{"row.id":5}}');
INSERT INTO public.ledger VALUES (30, 13, 9, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[7],"port":"false","inputs":{"row.id":6}}');
INSERT INTO public.ledger VALUES (31, 13, 10, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[8],"port":"false","inputs":{"row.id":7}}');
INSERT INTO public.ledger VALUES (32, 13, 11, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[9],"port":"false","inputs":{"row.id":8}}');
INSERT INTO public.ledger VALUES (33, 13, 12, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[10],"port":"false","inputs":{"row.id":9}}');
INSERT INTO public.ledger VALUES (34, 13, 13, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[11],"port":"false","inputs":{"row.id":10}}');
INSERT INTO public.ledger VALUES (35, 13, 14, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[12],"port":"false","inputs":{"row.id":11}}');
INSERT INTO public.ledger VALUES (36, 13, 15, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[13],"port":"false","inputs":{"row.id":12}}');
INSERT INTO public.ledger VALUES (37, 13, 16, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[14],"port":"false","inputs":{"row.id":13}}');
INSERT INTO public.ledger VALUES (38, 13, 17, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[15],"port":"false","inputs":{"row.id":14}}');
INSERT INTO public.ledger VALUES (39, 13, 18, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[16],"port":"false","inputs":{"row.id":15}}');
INSERT INTO public.ledger VALUES (40, 13, 19, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[17],"port":"false","inputs":{"row.id":16}}');
INSERT INTO public.ledger VALUES (41, 13, 20, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[18],"port":"false","inputs":{"row.id":17}}');
INSERT INTO public.ledger VALUES (42, 13, 21, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[19],"port":"false","inputs":{"row.id":18}}');
INSERT INTO public.ledger VALUES (43, 13, 22, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[20],"port":"false","inputs":{"row.id":19}}');
INSERT INTO public.ledger VALUES (44, 13, 23, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[21],"port":"false","inputs":{"row.id":20}}');
INSERT INTO public.ledger VALUES (45, 13, 24, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[22],"port":"false","inputs":{"row.id":21}}');
INSERT INTO public.ledger VALUES (46, 13, 25, 1, 'half', 'done', 1798694709341, 1798694709341, '{"rounds":[23],"port":"false","inputs":{"row.id":22}}');
INSERT INTO public.ledger VALUES (47, 13, 26, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[24],"port":"false","inputs":{"row.id":23}}');
INSERT INTO public.ledger VALUES (48, 13, 27, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[25],"port":"false","inputs":{"row.id":24}}');
INSERT INTO public.ledger VALUES (49, 13, 28, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[26],"port":"false","inputs":{"row.id":25}}');
INSERT INTO public.ledger VALUES (50, 13, 29, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[27],"port":"false","inputs":{"row.id":26}}');
INSERT INTO public.ledger VALUES (51, 13, 30, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[28],"port":"false","inputs":{"row.id":27}}');
INSERT INTO public.ledger VALUES (52, 13, 31, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[29],"port":"false","inputs":{"row.id":28}}');
INSERT INTO public.ledger VALUES (53, 13, 32, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[30],"port":"false","inputs":{"row.id":29}}');
INSERT INTO public.ledger VALUES (54, 13, 33, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[31],"port":"false","inputs":{"row.id":30}}');
INSERT INTO public.ledger VALUES (55, 13, 34, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[32],"port":"false","inputs":{"row.id":31}}');
INSERT INTO public.ledger VALUES (56, 13, 35, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[33],"port":"false","inputs":{"row.id":32}}');
INSERT INTO public.ledger VALUES (57, 13, 36, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[34],"port":"false","inputs":{"row.id":33}}');
INSERT INTO public.ledger VALUES (58, 13, 37, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[35],"port":"false","inputs":{"row.id":34}}');
INSERT INTO public.ledger VALUES (59, 13, 38, 1, 'half', 'done', 1798694709342, 1798694709342, '{"rounds":[36],"port":"true","inputs":{"row.id":35}}');
INSERT INTO public.ledger VALUES (60, 14, 1, 1, 'start', 'done', 1798694709364, 1798694709364, '{"port":"next"}');
INSERT INTO public.ledger VALUES (61, 14, 2, 1, 'divide', 'failed', 1798694709364, 1798694709364, '{"port":"error","inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (62, 15, 1, 1, 'start', 'done', 1798694709377, 1798694709377, '{"port":"next"}');
INSERT INTO public.ledger VALUES (63, 15, 2, 1, 'divide', 'failed', 1798694709377, 1798694709377, '{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO public.ledger VALUES (64, 16, 1, 1, 'start', 'done', 1798694709390, 1798694709390, '{"port":"next"}');
INSERT INTO public.ledger VALUES (65, 16, 2, 1, 'one', 'done', 1798694709390, 1798694709390, '{"port":"next","log":["info","one"]}');
INSERT INTO public.ledger VALUES (66, 17, 1, 1, 'start', 'done', 1798694709400, 1798694709400, '{"port":"next"}');
INSERT INTO public.ledger VALUES (67, 17, 2, 1, 'pick', 'done', 1798694709400, 1798694709400, '{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO public.ledger VALUES (68, 18, 1, 1, 'start', 'done', 1798694709412, 1798694709412, '{"port":"next"}');
INSERT INTO public.ledger VALUES (69, 18, 2, 1, 'pick', 'done', 1798694709412, 1798694709412, '{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO public.ledger VALUES (70, 19, 1, 1, 'start', 'done', 1798694709421, 1798694709421, '{"port":"next"}');
INSERT INTO public.ledger VALUES (71, 19, 2, 1, 'pick', 'done', 1798694709421, 1798694709421, '{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO public.ledger VALUES (72, 20, 1, 1, 'start', 'done', 1798694709443, 1798694709443, '{"port":"next"}');
INSERT INTO public.ledger VALUES (73, 21, 1, 1, 'start', 'done', 1798694709454, 1798694709454, '{"port":"next"}');
INSERT INTO public.publications VALUES ('"quote"', 1, 1, 'default', 1798694708973, true);
INSERT INTO public.publications VALUES ('"delay"', 1, 2, 'default', 1798694708991, true);
INSERT INTO public.publications VALUES ('"approval"', 1, 3, 'default', 1798694709003, true);
INSERT INTO public.publications VALUES ('"retry"', 1, 4, 'default', 1798694709013, true);
INSERT INTO public.publications VALUES ('"intent"', 1, 5, 'default', 1798694709027, true);
INSERT INTO public.publications VALUES ('"safe intent"', 1, 6, 'default', 1798694709034, true);
INSERT INTO public.publications VALUES ('"sync"', 1, 7, 'default', 1798694709041, true);
INSERT INTO public.publications VALUES ('"await"', 1, 8, 'default', 1798694709047, true);
INSERT INTO public.publications VALUES ('"callback"', 1, 9, 'default', 1798694709052, true);
INSERT INTO public.publications VALUES ('"told"', 1, 10, 'default', 1798694709057, true);
INSERT INTO public.publications VALUES ('"steps"', 1, 11, 'default', 1798694709062, true);
INSERT INTO public.publications VALUES ('"limited"', 1, 12, 'default', 1798694709067, true);
INSERT INTO public.publications VALUES ('"large"', 1, 13, 'default', 1798694709073, true);
INSERT INTO public.publications VALUES ('"loop"', 1, 14, 'default', 1798694709078, true);
INSERT INTO public.publications VALUES ('"branches"', 1, 15, 'default', 1798694709086, true);
INSERT INTO public.publications VALUES ('"resubmitted"', 1, 16, 'default', 1798694709095, true);
INSERT INTO public.publications VALUES ('"failed"', 1, 17, 'default', 1798694709105, true);
INSERT INTO public.rights VALUES ('ada', 'admin');
INSERT INTO public.rights VALUES ('ada', 'edit');
INSERT INTO public.rights VALUES ('ada', 'run');
INSERT INTO public.rights VALUES ('ada', 'decide');
INSERT INTO public.rights VALUES ('ada', 'decide_own');
INSERT INTO public.runs VALUES (10, '82c20cd6acb3cde847b47de5485592c5', '"callback"', 9, NULL, 'succeeded', 'default', 'ada', '["ada"]', 1798694709183, 1798694709321, '{"format":1,"run":{"id":10,"flow":"callback","started_at":"2026-12-31T05:25:09.183+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[19]},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null}', NULL, true);
INSERT INTO public.runs VALUES (6, '784b85bdc4185481770a1ddc29ff6577', '"limited"', 12, NULL, 'queued', 'default', 'ada', '["ada"]', 1798694709175, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (1, 'be42cc188f5d7f6d47a1ca99cd91c172', '"resubmitted"', 16, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709110, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (2, '672bc7d6686d94c4f702c8ed80a98eca', '"delay"', 2, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709160, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (3, 'c9eec2c492baf5032d0ffe22085f23ed', '"approval"', 3, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709162, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (4, 'c1d228718fb171390e5486a3994c0e2f', '"retry"', 4, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709164, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (5, 'e8552c9f797133ce0d0b8a9178ff5e95', '"limited"', 12, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709167, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (7, '878d569add91cef582e1c2ba7b996ca3', '"steps"', 11, NULL, 'succeeded', 'default', 'ada', '["ada"]', 1798694709178, 1798694709248, '{"format":1,"run":{"id":7,"flow":"steps","started_at":"2026-12-31T05:25:09.178+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null}', NULL, false);
INSERT INTO public.runs VALUES (8, '17681c9c1c21bb8ab355aaab0a897dae', '"sync"', 7, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709180, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (11, 'b2e74be33de1844167f33e0547787b1c', '"large"', 13, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709185, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (9, '36db6fe4731555db9a214c105683bf50', '"await"', 8, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709182, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (12, '3c5c43e6acb5f7b5591042494c8b3019', '"large"', 13, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709189, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (13, '02a8b6ee49057fdd0cb6f9206069fc84', '"loop"', 14, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709192, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (14, '79f48777cc31c6096ca73a9bf93acc8f', '"branches"', 15, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709194, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (15, '1487009e5a9f44310fde3127c4ab59c7', '"failed"', 17, NULL, 'failed', 'default', 'ada', '["ada"]', 1798694709200, 1798694709385, '{"format":1,"run":{"id":15,"flow":"failed","started_at":"2026-12-31T05:25:09.200+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T05:25:09.377000+00:00","attempted_at":"2026-12-31T05:25:09.377000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"declared":null,"ending":"failed","output":[null],"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":[null],"node":"divide"}}', '{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}', false);
INSERT INTO public.runs VALUES (16, '3d02b90c003cfd28f7ebbcd0a816cfa1', '"steps"', 11, NULL, 'paused', 'default', 'ada', '["ada"]', 1798694709202, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (17, 'e8e6a4ed2b7880578bd28333919a7cac', '"quote"', 1, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709261, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (18, '4b1c1a3009e1b81815e23903ce2c2525', '"quote"', 1, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709289, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (19, 'ac85aae870921f6fd75b11336c5bae8a', '"quote"', 1, NULL, 'waiting', 'default', 'ada', '["ada"]', 1798694709315, NULL, NULL, NULL, true);
INSERT INTO public.runs VALUES (20, 'ec1fd9113e9fe34e7823d0f822eafc58', '"intent"', 5, NULL, 'running', 'default', 'ada', '["ada"]', 1798694709440, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (21, '266e3d2c9118cf497322ca058346b1c8', '"safe intent"', 6, NULL, 'running', 'default', 'ada', '["ada"]', 1798694709451, NULL, NULL, NULL, false);
INSERT INTO public.runs VALUES (22, 'e3729ade8726b1e3ac2438a1ba9f0677', '"steps"', 11, NULL, 'queued', 'default', 'ada', '["ada"]', 1798694709463, NULL, NULL, NULL, false);
INSERT INTO public.triggers VALUES (1, '"quote"', 'manual', 1, 1798694708979, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (2, '"delay"', 'manual', 1, 1798694708994, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (3, '"approval"', 'manual', 1, 1798694709007, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (4, '"retry"', 'manual', 1, 1798694709016, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (5, '"intent"', 'manual', 1, 1798694709028, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (6, '"safe intent"', 'manual', 1, 1798694709036, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (7, '"sync"', 'manual', 1, 1798694709042, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (8, '"await"', 'manual', 1, 1798694709048, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (9, '"callback"', 'manual', 1, 1798694709053, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (10, '"told"', 'manual', 1, 1798694709058, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (11, '"steps"', 'manual', 1, 1798694709064, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (12, '"limited"', 'manual', 1, 1798694709068, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (13, '"large"', 'manual', 1, 1798694709074, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (14, '"loop"', 'manual', 1, 1798694709080, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (15, '"branches"', 'manual', 1, 1798694709089, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (16, '"resubmitted"', 'manual', 1, 1798694709098, '[]', NULL, NULL);
INSERT INTO public.triggers VALUES (17, '"failed"', 'manual', 1, 1798694709106, '[]', NULL, NULL);
INSERT INTO public.waits VALUES (6, 'default', '{"format":1,"run":{"id":6,"flow":"limited","started_at":"2026-12-31T05:25:09.175+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null}', NULL, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, '"limited"', 1, true);
INSERT INTO public.waits VALUES (1, 'default', '{"format":1,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T05:25:09.110+00:00"},"input":[{"by":4}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.212000+00:00","attempted_at":"2026-12-31T05:25:09.212000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:09.212000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709212, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (2, 'default', '{"format":1,"run":{"id":2,"flow":"delay","started_at":"2026-12-31T05:25:09.160+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T05:25:09.221000+00:00","attempted_at":"2026-12-31T05:25:09.221000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:09.221000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709221, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (3, 'default', '{"format":1,"run":{"id":3,"flow":"approval","started_at":"2026-12-31T05:25:09.162+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"ask","visit":2,"visited_at":"2026-12-31T05:25:09.225000+00:00","attempted_at":"2026-12-31T05:25:09.225000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T05:25:09.225000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709225, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (4, 'default', '{"format":1,"run":{"id":4,"flow":"retry","started_at":"2026-12-31T05:25:09.164+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T05:25:09.232000+00:00","attempted_at":"2026-12-31T05:25:09.232000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":"2026-12-31T06:25:09.234000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 1798698309234, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (5, 'default', '{"format":1,"run":{"id":5,"flow":"limited","started_at":"2026-12-31T05:25:09.167+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T05:25:09.241000+00:00","attempted_at":"2026-12-31T05:25:09.241000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:09.241000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709241, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, '"limited"', 1, false);
INSERT INTO public.waits VALUES (8, 'default', '{"format":1,"run":{"id":8,"flow":"sync","started_at":"2026-12-31T05:25:09.180+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T05:25:09.252000+00:00","attempted_at":"2026-12-31T05:25:09.252000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}', NULL, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (11, 'default', '{"format":1,"run":{"id":11,"flow":"large","started_at":"2026-12-31T05:25:09.185+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840","text":"03747198fd3579144ce0e605cd551836"},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.327000+00:00","attempted_at":"2026-12-31T05:25:09.327000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:09.327000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709327, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (12, 'default', '{"format":1,"run":{"id":12,"flow":"large","started_at":"2026-12-31T05:25:09.189+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840","text":"03747198fd3579144ce0e605cd551836"},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.334000+00:00","attempted_at":"2026-12-31T05:25:09.334000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:09.334000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709334, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (14, 'default', '{"format":1,"run":{"id":14,"flow":"branches","started_at":"2026-12-31T05:25:09.194+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[["second","run"]],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":[null],"node":"divide"},"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.364000+00:00","attempted_at":"2026-12-31T05:25:09.364000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:09.364000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709364, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (16, 'default', '{"format":1,"run":{"id":16,"flow":"steps","started_at":"2026-12-31T05:25:09.202+00:00"},"input":[{}],"stack":[["two","run"]],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null}', NULL, NULL, 0, NULL, false, true, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (17, 'default', '{"format":1,"run":{"id":17,"flow":"quote","started_at":"2026-12-31T05:25:09.261+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.400000+00:00","attempted_at":"2026-12-31T05:25:09.400000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T06:25:09.400000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 1798698309400, NULL, 0, NULL, false, false, 0, NULL, 8, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (18, 'default', '{"format":1,"run":{"id":18,"flow":"quote","started_at":"2026-12-31T05:25:09.289+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.412000+00:00","attempted_at":"2026-12-31T05:25:09.412000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T06:25:09.412000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 1798698309412, NULL, 0, NULL, false, false, 0, NULL, 9, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (9, 'default', '{"format":1,"run":{"id":9,"flow":"await","started_at":"2026-12-31T05:25:09.182+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[18]},"loops":[],"visits":4,"error":null,"pending":{"node":"collect","visit":4,"visited_at":"2026-12-31T05:25:09.294000+00:00","attempted_at":"2026-12-31T05:25:09.294000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}', NULL, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (13, 'default', '{"format":1,"run":{"id":13,"flow":"loop","started_at":"2026-12-31T05:25:09.192+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T05:25:09.341000+00:00","attempted_at":"2026-12-31T05:25:09.341000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"rounds":40,"items":"7a84d64cd841cb3a4be463165ab33840","error_before":null,"round":36,"item":[{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25}],"collected":["face06da1e440d915f091ca34365d07e",[[{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25}]],[[{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25}]]],"weight":105}],"visits":39,"error":null,"pending":{"node":"ask","visit":39,"visited_at":"2026-12-31T05:25:09.342000+00:00","attempted_at":"2026-12-31T05:25:09.342000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T05:25:09.342000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 4952294709342, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (19, 'default', '{"format":1,"run":{"id":19,"flow":"quote","started_at":"2026-12-31T05:25:09.315+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:09.421000+00:00","attempted_at":"2026-12-31T05:25:09.421000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T06:25:09.421000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}', 1798698309421, NULL, 0, NULL, false, false, 0, NULL, 10, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (20, 'default', '{"format":1,"run":{"id":20,"flow":"intent","started_at":"2026-12-31T05:25:09.440+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T05:25:09.443000+00:00","attempted_at":"2026-12-31T05:25:09.443000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}', 1798694739443, '7cba50f68c9144bb1a21cd28c6bff8cc', 1, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (21, 'default', '{"format":1,"run":{"id":21,"flow":"safe intent","started_at":"2026-12-31T05:25:09.451+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T05:25:09.454000+00:00","attempted_at":"2026-12-31T05:25:09.454000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}', 1798694739454, '1f848ea2a2fe6b443374d4f1edc02ca1', 1, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.waits VALUES (22, 'default', '{"format":1,"run":{"id":22,"flow":"steps","started_at":"2026-12-31T05:25:09.463+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null}', 1798694709464, NULL, 0, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, false);
SELECT pg_catalog.setval('public.approvals_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_id_seq', 19, true);
SELECT pg_catalog.setval('public.failed_events_id_seq', 2, true);
SELECT pg_catalog.setval('public.flow_versions_id_seq', 17, true);
SELECT pg_catalog.setval('public.ledger_id_seq', 73, true);
SELECT pg_catalog.setval('public.notices_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_id_seq', 22, true);
SELECT pg_catalog.setval('public.triggers_id_seq', 17, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT pk_accounts PRIMARY KEY (name);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT pk_approvals PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT pk_audit PRIMARY KEY (id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT pk_calls PRIMARY KEY (run);
ALTER TABLE ONLY public.failed_events
    ADD CONSTRAINT pk_failed_events PRIMARY KEY (id);
ALTER TABLE ONLY public.flow_versions
    ADD CONSTRAINT pk_flow_versions PRIMARY KEY (id);
ALTER TABLE ONLY public.hook_keys
    ADD CONSTRAINT pk_hook_keys PRIMARY KEY (trigger, key_hash);
ALTER TABLE ONLY public.kept_values
    ADD CONSTRAINT pk_kept_values PRIMARY KEY (run, digest);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT pk_ledger PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT pk_notices PRIMARY KEY (id);
ALTER TABLE ONLY public.publications
    ADD CONSTRAINT pk_publications PRIMARY KEY (name, number);
ALTER TABLE ONLY public.rights
    ADD CONSTRAINT pk_rights PRIMARY KEY (account, name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.secret_names
    ADD CONSTRAINT pk_secret_names PRIMARY KEY (name);
ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT pk_seen_files PRIMARY KEY (trigger, folder_hash, name);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT pk_servers PRIMARY KEY (name);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT pk_triggers PRIMARY KEY (id);
ALTER TABLE ONLY public.waits
    ADD CONSTRAINT pk_waits PRIMARY KEY (run);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT uq_approvals_run_visit UNIQUE (run, visit);
ALTER TABLE ONLY public.flow_versions
    ADD CONSTRAINT uq_flow_versions_digest UNIQUE (digest);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT uq_ledger_run_visit_attempt UNIQUE (run, visit, attempt);
ALTER TABLE ONLY public.triggers
    ADD CONSTRAINT uq_triggers_flow UNIQUE (flow);
CREATE INDEX ix_approvals_status_id ON public.approvals USING btree (status, id);
CREATE INDEX ix_calls_caller_visit ON public.calls USING btree (caller, visit);
CREATE INDEX ix_failed_events_run ON public.failed_events USING btree (run);
CREATE INDEX ix_failed_events_status_id ON public.failed_events USING btree (status, id);
CREATE INDEX ix_hook_keys_run ON public.hook_keys USING btree (run);
CREATE INDEX ix_ledger_run_id ON public.ledger USING btree (run, id);
CREATE INDEX ix_notices_dismissed_id ON public.notices USING btree (dismissed, id);
CREATE INDEX ix_publications_live_name ON public.publications USING btree (live, name);
CREATE INDEX ix_runs_flow_id ON public.runs USING btree (flow, id);
CREATE INDEX ix_runs_status_id ON public.runs USING btree (status, id);
CREATE INDEX ix_runs_version ON public.runs USING btree (version);
CREATE INDEX ix_triggers_type ON public.triggers USING btree (type);
CREATE INDEX ix_waits_expires_at ON public.waits USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX ix_waits_lane_in_line_run ON public.waits USING btree (lane, in_line, run) WHERE (lane IS NOT NULL);
CREATE INDEX ix_waits_pool_wake_at ON public.waits USING btree (pool, wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX ix_waits_root_wake_at ON public.waits USING btree (root, wake_at) WHERE (root IS NOT NULL);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT fk_calls_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.failed_events
    ADD CONSTRAINT fk_failed_events_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hook_keys
    ADD CONSTRAINT fk_hook_keys_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hook_keys
    ADD CONSTRAINT fk_hook_keys_trigger FOREIGN KEY (trigger) REFERENCES public.triggers(id);
ALTER TABLE ONLY public.kept_values
    ADD CONSTRAINT fk_kept_values_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT fk_ledger_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.publications
    ADD CONSTRAINT fk_publications_version FOREIGN KEY (version) REFERENCES public.flow_versions(id);
ALTER TABLE ONLY public.rights
    ADD CONSTRAINT fk_rights_account FOREIGN KEY (account) REFERENCES public.accounts(name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_version FOREIGN KEY (version) REFERENCES public.flow_versions(id);
ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT fk_seen_files_trigger FOREIGN KEY (trigger) REFERENCES public.triggers(id);
ALTER TABLE ONLY public.waits
    ADD CONSTRAINT fk_waits_run FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
