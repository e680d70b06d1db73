BEGIN TRANSACTION;
CREATE TABLE accounts (
	name TEXT NOT NULL, 
	password_hash TEXT, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY (name)
);
INSERT INTO "accounts" VALUES('owner','$argon2id$v=19$m=65536,t=3,p=4$683LxImMcbcEfrjT1/fGFg$7RRKKUKq+jQ0MSiNATCPGpmQVKD7c8QExNTJSnDnE7o',1798236184309);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE approvals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER NOT NULL, 
	visit INTEGER NOT NULL, 
	node TEXT NOT NULL, 
	flow TEXT NOT NULL, 
	title TEXT NOT NULL, 
	details TEXT NOT NULL, 
	deciders TEXT NOT NULL, 
	asked_at BIGINT NOT NULL, 
	deadline BIGINT NOT NULL, 
	on_expiry VARCHAR(20) NOT NULL, 
	status VARCHAR(20) NOT NULL, 
	expired BOOLEAN NOT NULL, 
	settled_by TEXT, 
	settled_at BIGINT, 
	comment TEXT, 
	CONSTRAINT uq_approvals_run_visit UNIQUE (run, visit)
);
INSERT INTO "approvals" VALUES(1,1,9,'ask','"loops"','"Pay 20?"','""','[]',1798236186714,4908636186714,'rejected','pending',0,NULL,NULL,NULL);
INSERT INTO "approvals" VALUES(2,5,6,'ask','"loops"','"Pay 50?"','""','[]',1798236187148,4908636187148,'rejected','pending',0,NULL,NULL,NULL);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at BIGINT NOT NULL, 
	account TEXT NOT NULL, 
	deed VARCHAR(20) NOT NULL, 
	details TEXT NOT NULL
);
INSERT INTO "audit" VALUES(1,1798236185124,'owner','granted','{"account":"owner","rights":["decide","decide_own"]}');
INSERT INTO "audit" VALUES(2,1798236186443,'owner','published','{"flow":"loops","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(3,1798236186542,'owner','published','{"flow":"hook","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(4,1798236186570,'owner','token_issued','{"flow":"hook"}');
CREATE TABLE calls (
	run INTEGER NOT NULL, 
	caller INTEGER NOT NULL, 
	visit INTEGER NOT NULL, 
	node TEXT NOT NULL, 
	root INTEGER NOT NULL, 
	depth INTEGER NOT NULL, 
	mode VARCHAR(20) NOT NULL, 
	callback TEXT, 
	is_callback BOOLEAN NOT NULL, 
	digest TEXT, 
	reported BOOLEAN NOT NULL, 
	CONSTRAINT pk_calls PRIMARY KEY (run), 
	CONSTRAINT fk_calls_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "calls" VALUES(5,4,2,'call',4,1,'sync',NULL,0,'5ed2b770e9290fe0aed2256e140a5503',0);
CREATE TABLE failed_events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER NOT NULL, 
	failure TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	status VARCHAR(20) NOT NULL, 
	CONSTRAINT fk_failed_events_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "failed_events" VALUES(1,3,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"share"}',1,1798236186987,'open');
CREATE TABLE flow_versions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	document TEXT NOT NULL, 
	folder TEXT NOT NULL, 
	author TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT uq_flow_versions_digest UNIQUE (digest)
);
INSERT INTO "flow_versions" VALUES(1,'"loops"','{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "each", "kind": "foreach", "config": {
      "items": "input.totals",
      "as": "total",
      "collect": "total * 2",
      "save_as": "doubled"
    }},
    {"id": "twice", "kind": "repeat", "in": "each", "config": {
      "times": "2"
    }},
    {"id": "big", "kind": "if", "in": "twice", "config": {
      "when": "total > 10 and loop.index == 2"
    }},
    {"id": "ask", "kind": "approval", "in": "twice", "config": {
      "title": "Pay {{ total }}?",
      "timeout": "36000d"
    }},
    {"id": "paid", "kind": "log", "in": "twice", "config": {
      "message": "Paid {{ total }}"
    }},
    {"id": "done", "kind": "log", "config": {
      "message": "{{ doubled }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "each"},
    {"from": "each", "to": "done"},
    {"from": "each", "port": "body", "to": "twice"},
    {"from": "twice", "port": "body", "to": "big"},
    {"from": "big", "port": "true", "to": "ask"},
    {"from": "ask", "port": "approved", "to": "paid"}
  ]
}
','"."','owner','f9adf245d8e2fcfadc48d1797072b806b3ff8651c01c156bb67306bbb447a537',1798236186423);
INSERT INTO "flow_versions" VALUES(2,'"hook"','{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger", "config": {
      "on": "webhook"
    }},
    {"id": "heard", "kind": "log", "config": {
      "message": "heard"
    }}
  ],
  "wires": [
    {"from": "start", "to": "heard"}
  ]
}
','"."','owner','80a48f9077db58ee8027be55514af4d71fdc3f684fb747fb635d37d964870803',1798236186541);
INSERT INTO "flow_versions" VALUES(3,'"nap"','{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "nap", "kind": "delay", "config": {
      "for": "36000d"
    }},
    {"id": "awake", "kind": "log", "config": {
      "message": "awake"
    }}
  ],
  "wires": [
    {"from": "start", "to": "nap"},
    {"from": "nap", "to": "awake"}
  ]
}
','"."','owner','396b1c7bfac7b1ede9353ff0a378225dd8e09ffbebaf16dbb13305eda10d13a3',1798236186809);
INSERT INTO "flow_versions" VALUES(4,'"broken"','{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "zero", "kind": "set", "config": {
      "values": {"n": 0}
    }},
    {"id": "share", "kind": "log", "config": {
      "message": "{{ 1 / n }}"
    }}
  ],
  "wires": [
    {"from": "start", "to": "zero"},
    {"from": "zero", "to": "share"}
  ]
}
','"."','owner','86bfcc465c1569f7ebf6fd6469606d5c30dc8285c9306e5c9baa205e501921a4',1798236186913);
INSERT INTO "flow_versions" VALUES(5,'"caller"','{
  "format": 1,
  "nodes": [
    {"id": "start", "kind": "trigger"},
    {"id": "call", "kind": "call", "config": {
      "flow": "loops",
      "input": {"totals": [50]}
    }},
    {"id": "back", "kind": "log", "config": {
      "message": "back"
    }}
  ],
  "wires": [
    {"from": "start", "to": "call"},
    {"from": "call", "to": "back"}
  ]
}
','"."','owner','0c6343d40191fac0315c0d4f28427b3d7ec42bc63b5692fba72ef995bf2272b6',1798236187009);
CREATE TABLE hook_keys (
	"trigger" INTEGER NOT NULL, 
	key_hash TEXT NOT NULL, 
	run INTEGER NOT NULL, 
	CONSTRAINT pk_hook_keys PRIMARY KEY ("trigger", key_hash), 
	CONSTRAINT fk_hook_keys_trigger FOREIGN KEY("trigger") REFERENCES triggers (id), 
	CONSTRAINT fk_hook_keys_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE kept_values (
	run INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_kept_values PRIMARY KEY (run, digest), 
	CONSTRAINT fk_kept_values_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE ledger (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER NOT NULL, 
	visit INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	node TEXT NOT NULL, 
	status VARCHAR(20) NOT NULL, 
	started_at BIGINT NOT NULL, 
	ended_at BIGINT NOT NULL, 
	details TEXT NOT NULL, 
	CONSTRAINT uq_ledger_run_visit_attempt UNIQUE (run, visit, attempt), 
	CONSTRAINT fk_ledger_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "ledger" VALUES(1,1,1,1,'start','done',1798236186713,1798236186713,'{"port":"next"}');
INSERT INTO "ledger" VALUES(2,1,4,1,'big','done',1798236186713,1798236186713,'{"rounds":[1,1],"port":"false","inputs":{"total":1.5,"loop.index":1}}');
INSERT INTO "ledger" VALUES(3,1,5,1,'big','done',1798236186713,1798236186713,'{"rounds":[1,2],"port":"false","inputs":{"total":1.5,"loop.index":2}}');
INSERT INTO "ledger" VALUES(4,1,3,1,'twice','done',1798236186713,1798236186713,'{"rounds":[1],"port":"next"}');
INSERT INTO "ledger" VALUES(5,1,7,1,'big','done',1798236186714,1798236186714,'{"rounds":[2,1],"port":"false","inputs":{"total":20,"loop.index":1}}');
INSERT INTO "ledger" VALUES(6,1,8,1,'big','done',1798236186714,1798236186714,'{"rounds":[2,2],"port":"true","inputs":{"total":20,"loop.index":2}}');
INSERT INTO "ledger" VALUES(7,2,1,1,'start','done',1798236186843,1798236186843,'{"port":"next"}');
INSERT INTO "ledger" VALUES(8,3,1,1,'start','done',1798236186954,1798236186954,'{"port":"next"}');
INSERT INTO "ledger" VALUES(9,3,2,1,'zero','done',1798236186954,1798236186954,'{"port":"next","result":{"n":0}}');
INSERT INTO "ledger" VALUES(10,3,3,1,'share','failed',1798236186954,1798236186954,'{"inputs":{"n":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"share"}}');
INSERT INTO "ledger" VALUES(11,4,1,1,'start','done',1798236187061,1798236187061,'{"port":"next"}');
INSERT INTO "ledger" VALUES(12,5,1,1,'start','done',1798236187148,1798236187148,'{"port":"next"}');
INSERT INTO "ledger" VALUES(13,5,4,1,'big','done',1798236187148,1798236187148,'{"rounds":[1,1],"port":"false","inputs":{"total":50,"loop.index":1}}');
INSERT INTO "ledger" VALUES(14,5,5,1,'big','done',1798236187148,1798236187148,'{"rounds":[1,2],"port":"true","inputs":{"total":50,"loop.index":2}}');
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER, 
	flow TEXT NOT NULL, 
	kind VARCHAR(20) NOT NULL, 
	title TEXT NOT NULL, 
	message TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	dismissed BOOLEAN NOT NULL
);
CREATE TABLE publications (
	name TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	pool TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	live BOOLEAN NOT NULL, 
	CONSTRAINT pk_publications PRIMARY KEY (name, number), 
	CONSTRAINT fk_publications_version FOREIGN KEY(version) REFERENCES flow_versions (id)
);
INSERT INTO "publications" VALUES('"loops"',1,1,'default',1798236186442,1);
INSERT INTO "publications" VALUES('"hook"',1,2,'default',1798236186541,1);
CREATE TABLE rights (
	account TEXT NOT NULL, 
	name VARCHAR(20) NOT NULL, 
	CONSTRAINT pk_rights PRIMARY KEY (account, name), 
	CONSTRAINT fk_rights_account FOREIGN KEY(account) REFERENCES accounts (name)
);
INSERT INTO "rights" VALUES('owner','admin');
INSERT INTO "rights" VALUES('owner','edit');
INSERT INTO "rights" VALUES('owner','run');
INSERT INTO "rights" VALUES('owner','decide');
INSERT INTO "rights" VALUES('owner','decide_own');
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	flow TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	title TEXT, 
	status VARCHAR(20) NOT NULL, 
	pool TEXT NOT NULL, 
	starter TEXT NOT NULL, 
	authors TEXT NOT NULL, 
	started_at BIGINT NOT NULL, 
	ended_at BIGINT, 
	continuation TEXT, 
	failure TEXT, 
	tied BOOLEAN NOT NULL, 
	CONSTRAINT fk_runs_version FOREIGN KEY(version) REFERENCES flow_versions (id)
);
INSERT INTO "runs" VALUES(1,'9b33fd8022b2419a92157dd89b82a28b','"loops"',1,NULL,'waiting','default','owner','["owner"]',1798236186620,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(2,'68668537af0648a7bbdc2461ca5251d7','"nap"',3,NULL,'waiting','default','owner','["owner"]',1798236186809,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(3,'e2991b28d3784d4b8d548e24dc5dd499','"broken"',4,NULL,'failed','default','owner','["owner"]',1798236186914,1798236186985,'{"format":1,"run":{"id":3,"flow":"broken","started_at":"2026-12-25T22:03:06.914+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{"n":[0]},"loops":[],"visits":3,"error":null,"pending":{"node":"share","visit":3,"visited_at":"2026-12-25T22:03:06.954000+00:00","attempted_at":"2026-12-25T22:03:06.954000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"declared":null,"ending":"failed","output":[null],"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":[null],"node":"share"}}','{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"share"}',0);
INSERT INTO "runs" VALUES(4,'6ec7b4792cec49cc8b06f5d4fde6f2c1','"caller"',5,NULL,'waiting','default','owner','["owner"]',1798236187010,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(5,'83bf7fcafa834c4288e3eb7cccf69ed5','"loops"',1,NULL,'waiting','default','owner','["owner"]',1798236187085,NULL,NULL,NULL,1);
CREATE TABLE secret_names (
	name TEXT NOT NULL, 
	CONSTRAINT pk_secret_names PRIMARY KEY (name)
);
CREATE TABLE seen_files (
	"trigger" INTEGER NOT NULL, 
	folder_hash TEXT NOT NULL, 
	name TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	CONSTRAINT pk_seen_files PRIMARY KEY ("trigger", folder_hash, name), 
	CONSTRAINT fk_seen_files_trigger FOREIGN KEY("trigger") REFERENCES triggers (id)
);
CREATE TABLE servers (
	name TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	CONSTRAINT pk_servers PRIMARY KEY (name)
);
CREATE TABLE triggers (
	id INTEGER NOT NULL, 
	flow TEXT NOT NULL, 
	type VARCHAR(20) NOT NULL, 
	revision INTEGER NOT NULL, 
	fired_until BIGINT NOT NULL, 
	former_schedules TEXT NOT NULL, 
	token_hash TEXT, 
	trouble TEXT, 
	CONSTRAINT pk_triggers PRIMARY KEY (id), 
	CONSTRAINT uq_triggers_flow UNIQUE (flow)
);
INSERT INTO "triggers" VALUES(1,'"loops"','manual',1,1798236186493,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(2,'"hook"','webhook',2,1798236186568,'[]','249d57fd0470fddd733d3ce04999175d9742565bc34a56593b0a287db0a0c363',NULL);
CREATE TABLE waits (
	run INTEGER NOT NULL, 
	pool TEXT NOT NULL, 
	continuation TEXT NOT NULL, 
	wake_at BIGINT, 
	token TEXT, 
	attempts INTEGER NOT NULL, 
	trouble TEXT, 
	woken BOOLEAN NOT NULL, 
	paused BOOLEAN NOT NULL, 
	steps INTEGER NOT NULL, 
	cut_short TEXT, 
	root INTEGER, 
	expires_at BIGINT, 
	lane TEXT, 
	room INTEGER, 
	in_line BOOLEAN NOT NULL, 
	CONSTRAINT pk_waits PRIMARY KEY (run), 
	CONSTRAINT fk_waits_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "waits" VALUES(1,'default','{"format":1,"run":{"id":1,"flow":"loops","started_at":"2026-12-25T22:03:06.620+00:00"},"input":[{"totals":[1.5,20,3]}],"stack":[["each","beacon"],["twice","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-25T22:03:06.713000+00:00","attempted_at":"2026-12-25T22:03:06.713000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"rounds":3,"items":[[1.5,20,3]],"error_before":null,"round":2,"item":[20],"collected":[[[3]]],"weight":1},{"visit":{"node":"twice","visit":6,"visited_at":"2026-12-25T22:03:06.714000+00:00","attempted_at":"2026-12-25T22:03:06.714000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"rounds":2,"items":[null],"error_before":null,"round":2,"item":[null],"collected":[],"weight":0}],"visits":9,"error":null,"pending":{"node":"ask","visit":9,"visited_at":"2026-12-25T22:03:06.714000+00:00","attempted_at":"2026-12-25T22:03:06.714000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2125-07-19T22:03:06.714000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4908636186714,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(2,'default','{"format":1,"run":{"id":2,"flow":"nap","started_at":"2026-12-25T22:03:06.809+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-25T22:03:06.843000+00:00","attempted_at":"2026-12-25T22:03:06.843000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2125-07-19T22:03:06.843000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4908636186843,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(4,'default','{"format":1,"run":{"id":4,"flow":"caller","started_at":"2026-12-25T22:03:07.010+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-25T22:03:07.061000+00:00","attempted_at":"2026-12-25T22:03:07.061000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(5,'default','{"format":1,"run":{"id":5,"flow":"loops","started_at":"2026-12-25T22:03:07.085+00:00"},"input":[{"totals":[50]}],"stack":[["each","beacon"],["twice","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-25T22:03:07.148000+00:00","attempted_at":"2026-12-25T22:03:07.148000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"rounds":1,"items":[[50]],"error_before":null,"round":1,"item":[50],"collected":[],"weight":0},{"visit":{"node":"twice","visit":3,"visited_at":"2026-12-25T22:03:07.148000+00:00","attempted_at":"2026-12-25T22:03:07.148000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"rounds":2,"items":[null],"error_before":null,"round":2,"item":[null],"collected":[],"weight":0}],"visits":6,"error":null,"pending":{"node":"ask","visit":6,"visited_at":"2026-12-25T22:03:07.148000+00:00","attempted_at":"2026-12-25T22:03:07.148000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2125-07-19T22:03:07.148000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4908636187148,NULL,0,NULL,0,0,0,NULL,4,NULL,NULL,NULL,0);
CREATE INDEX ix_approvals_status_id ON approvals (status, id);
CREATE INDEX ix_notices_dismissed_id ON notices (dismissed, id);
CREATE INDEX ix_triggers_type ON triggers (type);
CREATE INDEX ix_publications_live_name ON publications (live, name);
CREATE INDEX ix_runs_status_id ON runs (status, id);
CREATE INDEX ix_runs_flow_id ON runs (flow, id);
CREATE INDEX ix_runs_version ON runs (version);
CREATE INDEX ix_waits_lane_in_line_run ON waits (lane, in_line, run) WHERE lane IS NOT NULL;
CREATE INDEX ix_waits_pool_wake_at ON waits (pool, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_waits_root_wake_at ON waits (root, wake_at) WHERE root IS NOT NULL;
CREATE INDEX ix_waits_expires_at ON waits (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX ix_calls_caller_visit ON calls (caller, visit);
CREATE INDEX ix_ledger_run_id ON ledger (run, id);
CREATE INDEX ix_failed_events_status_id ON failed_events (status, id);
CREATE INDEX ix_failed_events_run ON failed_events (run);
CREATE INDEX ix_hook_keys_run ON hook_keys (run);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('audit',4);
INSERT INTO "sqlite_sequence" VALUES('flow_versions',5);
INSERT INTO "sqlite_sequence" VALUES('runs',5);
INSERT INTO "sqlite_sequence" VALUES('ledger',14);
INSERT INTO "sqlite_sequence" VALUES('approvals',2);
INSERT INTO "sqlite_sequence" VALUES('failed_events',1);
COMMIT;
