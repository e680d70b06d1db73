BEGIN TRANSACTION;
CREATE TABLE accounts (
	name TEXT NOT NULL, 
	password_hash TEXT, 
	created_at BIGINT NOT NULL, 
	email TEXT, 
	CONSTRAINT pk_accounts PRIMARY KEY (name)
);
INSERT INTO "accounts" VALUES('ada','$argon2id$v=19$m=65536,t=3,p=4$fCf8LN5AXwlKcKF02rdgOg$V3IlRXSx7M+pHnf6lsMjtHjQFHr+4Y0xdQMara/GlY8',1798724781422,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0011');
CREATE TABLE approval_links (
	token_hash TEXT NOT NULL, 
	approval INTEGER NOT NULL, 
	account TEXT NOT NULL, 
	CONSTRAINT pk_approval_links PRIMARY KEY (token_hash), 
	CONSTRAINT fk_approval_links_approval FOREIGN KEY(approval) REFERENCES approvals (id) ON DELETE CASCADE, 
	CONSTRAINT fk_approval_links_account FOREIGN KEY(account) REFERENCES accounts (name) ON DELETE CASCADE
);
CREATE TABLE approval_mails (
	approval INTEGER NOT NULL, 
	account TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	due_at BIGINT, 
	tried_at BIGINT, 
	attempts INTEGER NOT NULL, 
	reported BOOLEAN NOT NULL, 
	CONSTRAINT pk_approval_mails PRIMARY KEY (approval, account), 
	CONSTRAINT fk_approval_mails_approval FOREIGN KEY(approval) REFERENCES approvals (id) ON DELETE CASCADE, 
	CONSTRAINT fk_approval_mails_account FOREIGN KEY(account) REFERENCES accounts (name) ON DELETE CASCADE
);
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
	content TEXT, 
	corrections TEXT, 
	CONSTRAINT uq_approvals_run_visit UNIQUE (run, visit)
);
INSERT INTO "approvals" VALUES(1,3,2,'ask','"approval"','"May I?"','""','[]',1798724782726,4952324782726,'rejected','pending',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "approvals" VALUES(2,13,39,'ask','"loop"','"May I?"','""','[]',1798724782789,4952324782789,'rejected','pending',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "approvals" VALUES(3,16,6,'ask','"rounds"','"May I?"','""','[]',1798724782818,4952324782818,'rejected','pending',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "approvals" VALUES(4,16,10,'ask','"rounds"','"May I?"','""','[]',1798724782819,4952324782819,'rejected','pending',0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at BIGINT NOT NULL, 
	account TEXT NOT NULL, 
	deed VARCHAR(20) NOT NULL, 
	details TEXT NOT NULL
);
INSERT INTO "audit" VALUES(1,1798724781841,'ada','granted','{"account":"ada","rights":["decide","decide_own"]}');
INSERT INTO "audit" VALUES(2,1798724782372,'ada','published','{"flow":"quote","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(3,1798724782383,'ada','published','{"flow":"delay","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(4,1798724782397,'ada','published','{"flow":"approval","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(5,1798724782405,'ada','published','{"flow":"retry","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(6,1798724782416,'ada','published','{"flow":"intent","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(7,1798724782421,'ada','published','{"flow":"safe intent","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(8,1798724782430,'ada','published','{"flow":"sync","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(9,1798724782440,'ada','published','{"flow":"await","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(10,1798724782446,'ada','published','{"flow":"callback","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(11,1798724782452,'ada','published','{"flow":"told","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(12,1798724782460,'ada','published','{"flow":"steps","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(13,1798724782464,'ada','published','{"flow":"limited","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(14,1798724782479,'ada','published','{"flow":"large","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(15,1798724782499,'ada','published','{"flow":"loop","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(16,1798724782507,'ada','published','{"flow":"branches","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(17,1798724782515,'ada','published','{"flow":"resubmitted","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(18,1798724782532,'ada','published','{"flow":"failed","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(19,1798724782591,'ada','resubmitted','{"run":1,"variables":["input.by"],"version":16}');
INSERT INTO "audit" VALUES(20,1798724782645,'ada','published','{"flow":"rounds","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(21,1798724782654,'ada','published','{"flow":"failed round","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(22,1798724782662,'ada','published','{"flow":"hidden","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(23,1798724782667,'ada','published','{"flow":"file","version":1,"pool":"default"}');
CREATE TABLE blob_pieces (
	digest TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_blob_pieces PRIMARY KEY (digest, number), 
	CONSTRAINT fk_blob_pieces_digest FOREIGN KEY(digest) REFERENCES blobs (digest) ON DELETE CASCADE
);
INSERT INTO "blob_pieces" VALUES('7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',0,X'28B52FFD64A3072D0700E20A1C1B7049930EDE1D9D12DA439DB6A1AABF6E4D9AB49490EF77AFFF9F210109A421F9FFFFFFFFFFFF7F55555555555555DDB66DDBB66DDBB66DDB962409822029A5E33810428661FCEAB62281341CA5980651459DC219A566592240CD521860CE6916844329C518081C547194421454024075A831F8FDFF0C80338A0F11280418903050E2FFCC0FF6D1ACB8D1ACBA51ACBA599CF459DCF448DDF433C364580C0DC35E980BDDC259F80A5161290C853E6126AC8492F0112E42425810F6417BB00EC641E7063FA0C10364B0C2A017D40201261DE9995CB247BA244F76913E25970C03B10A0619004F');
INSERT INTO "blob_pieces" VALUES('a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',0,X'28B52FFD642804F50000B06772C3B6C39F657220002022616C732220F09F98802001001ECA7F3601E6ADFFF2');
INSERT INTO "blob_pieces" VALUES('45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6',0,X'28B52FFD24084100006772C3B6C39F6572D8B9E536');
INSERT INTO "blob_pieces" VALUES('face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d',0,X'28B52FFD64E3059D06006289191B80276A0C9AEEE280248B5EFCC930B045DB6D9BC8B4198ADC88CA0585276D787777F7FFFFFFFFFFFFFFAAAAAAAAAAAAAAA228499228A5100449291DC77177BF5A3C69032DE6ACC60A4304BAA416A302488B210E0E428B2118D8628E8061C00AB458136005845DA831F8FDFF0C60338A0F1128041C8E384EE2FF8E1F23E4D293808FC7023D391AB87686CB981805A3BE808BD9A259D40AAAF82902459D9089291149F40815B1213A88F8200FD72138C4BEC10234CC810C5518C2055918A2F39EF0049F701997F0099EF020970C03A30A902660B1');
CREATE TABLE blobs (
	digest TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	CONSTRAINT pk_blobs PRIMARY KEY (digest)
);
INSERT INTO "blobs" VALUES('7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',2211);
INSERT INTO "blobs" VALUES('a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',1320);
INSERT INTO "blobs" VALUES('45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6',8);
INSERT INTO "blobs" VALUES('face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d',1763);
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
INSERT INTO "calls" VALUES(22,8,2,'call',8,1,'sync',NULL,0,'1999f4499f4a076598a36433fd847cfb',0);
INSERT INTO "calls" VALUES(23,9,2,'call',9,1,'deferred',NULL,0,'737c0042e130ec3a9fb14d8ce4b19d17',0);
INSERT INTO "calls" VALUES(24,10,2,'call',10,1,'callback','"told"',0,'1557582d8c6ea19a734523fb70614498',0);
CREATE TABLE connections (
	name TEXT NOT NULL, 
	type TEXT NOT NULL, 
	shown TEXT NOT NULL, 
	address TEXT NOT NULL, 
	"key" TEXT, 
	sealed BLOB, 
	token BLOB, 
	revision TEXT NOT NULL, 
	renewing_until BIGINT, 
	trouble TEXT, 
	CONSTRAINT pk_connections PRIMARY KEY (name)
);
CREATE TABLE failed_events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER NOT NULL, 
	failure TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	status VARCHAR(20) NOT NULL, 
	CONSTRAINT fk_failed_events_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "failed_events" VALUES(1,1,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',1,1798724782568,'resubmitted');
INSERT INTO "failed_events" VALUES(2,15,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',1,1798724782813,'open');
INSERT INTO "failed_events" VALUES(3,17,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',1,1798724782861,'open');
INSERT INTO "failed_events" VALUES(4,20,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',1,1798724782869,'open');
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
INSERT INTO "flow_versions" VALUES(1,'"quote"','{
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
','"/"','ada','ae84cccb12d175fd00b168c50912b0039a6d6f24122afe3b6c2b2b971832e0c2',1798724782370);
INSERT INTO "flow_versions" VALUES(2,'"delay"','{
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
','"/"','ada','f0f9962e12bfae25c7c31caf8bb172a65cf9ae8815b31fcef757ac6a327421ea',1798724782382);
INSERT INTO "flow_versions" VALUES(3,'"approval"','{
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
','"/"','ada','f95b050eb182b41e18e55bdf6d3593d7ecd2bb214f758279a0ae67e841900af6',1798724782396);
INSERT INTO "flow_versions" VALUES(4,'"retry"','{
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
','"/"','ada','e3934419d0ea39ede786ed2e40cee4c5e61dbfe99ad3113dc80eee782d9428bd',1798724782404);
INSERT INTO "flow_versions" VALUES(5,'"intent"','{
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
','"/"','ada','474e2cc35cf3ae18a7f6d829832c38daee0ae5622bfb070743f09301d629668b',1798724782415);
INSERT INTO "flow_versions" VALUES(6,'"safe intent"','{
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
','"/"','ada','dcb0415ba8b6ee2178a8b1681058e0630a208d355f407520e898844db5e8b38e',1798724782421);
INSERT INTO "flow_versions" VALUES(7,'"sync"','{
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
','"/"','ada','308c5aa6b9f832f6a7c0339e4970b4f83bad3af8c80223ff57a105d10ea5cabc',1798724782429);
INSERT INTO "flow_versions" VALUES(8,'"await"','{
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
','"/"','ada','ba220b3f64c53fafefe589d26a7a9d4370c53db02837b8a0488f466b0725edf4',1798724782436);
INSERT INTO "flow_versions" VALUES(9,'"callback"','{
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
','"/"','ada','ecf4b3c60696c373833719a734a5852747901511c0acd4f7525a9a66e94e8a34',1798724782444);
INSERT INTO "flow_versions" VALUES(10,'"told"','{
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
','"/"','ada','0a5c4232923ee6134c23f6265bca9718183c68cad3b3c9c838b5df989fc948e2',1798724782451);
INSERT INTO "flow_versions" VALUES(11,'"steps"','{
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
','"/"','ada','b2d99e7134b2caea49fa6e954dc918e57c910779ee15a228b8861d9d63280fda',1798724782460);
INSERT INTO "flow_versions" VALUES(12,'"limited"','{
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
','"/"','ada','d45caa159274f4374cfc33ab6bc011b7a2a9487f16810f2cd15be8f5f51f6d70',1798724782463);
INSERT INTO "flow_versions" VALUES(13,'"large"','{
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
','"/"','ada','14bf4f57796900804f3111ce7164660d20ded81d3fe88c5b3950927636ed9a74',1798724782476);
INSERT INTO "flow_versions" VALUES(14,'"loop"','{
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
','"/"','ada','7ad7de9f80e486f9e3a3218335af0c758e9a592c39c025b65e9f71dc748ae490',1798724782498);
INSERT INTO "flow_versions" VALUES(15,'"branches"','{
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
','"/"','ada','29d2eef0ea63637c6b0b11a956be3c5d4a2b287644966c316bdb615fd1ed1292',1798724782507);
INSERT INTO "flow_versions" VALUES(16,'"resubmitted"','{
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
','"/"','ada','3f5a164d0e34cd251a630eb73170ababd52a07b0c669ee52d408cf5bd1ea779a',1798724782514);
INSERT INTO "flow_versions" VALUES(17,'"failed"','{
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
','"/"','ada','4546f0fbeeda372c74365c48e7ac3ec00314d1a55d95cf1e8412a8152dfdbd11',1798724782528);
INSERT INTO "flow_versions" VALUES(18,'"rounds"','{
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
','"/"','ada','f0731fd2007d06897ccb0d5755146fb0f26476a2b9da866fd3c65996a836a8eb',1798724782645);
INSERT INTO "flow_versions" VALUES(19,'"failed round"','{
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
','"/"','ada','e057d1a5e4ce97a69d3c4cfbfc24d3ed414018632901db219e79b7e898d6c833',1798724782653);
INSERT INTO "flow_versions" VALUES(20,'"hidden"','{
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
','"/"','ada','d89467bf6bb8d2f8123fd459ea7d69ee81faf9d93f99950a4ac6293f19b8ac45',1798724782660);
INSERT INTO "flow_versions" VALUES(21,'"file"','{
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
','"/"','ada','034dec0860ddc26add8543f708387f264d9e9b887d007108b1aa24120a360fa3',1798724782666);
INSERT INTO "flow_versions" VALUES(22,'"unpublished"','{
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
','"/"','ada','09a7bd87b3270ef534e3ae9c0045673b7f580460bc7643f23a5e2636903c7922',1798724782712);
CREATE TABLE handler_runs (
	run INTEGER NOT NULL, 
	root INTEGER NOT NULL, 
	flows TEXT NOT NULL, 
	CONSTRAINT pk_handler_runs PRIMARY KEY (run), 
	CONSTRAINT fk_handler_runs_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE holders (
	run INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	lasting BOOLEAN NOT NULL, 
	CONSTRAINT pk_holders PRIMARY KEY (run, digest), 
	CONSTRAINT fk_holders_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_holders_digest FOREIGN KEY(digest) REFERENCES blobs (digest)
);
INSERT INTO "holders" VALUES(11,'7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',1);
INSERT INTO "holders" VALUES(11,'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',0);
INSERT INTO "holders" VALUES(12,'7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',1);
INSERT INTO "holders" VALUES(12,'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',0);
INSERT INTO "holders" VALUES(13,'7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',0);
INSERT INTO "holders" VALUES(13,'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',0);
INSERT INTO "holders" VALUES(14,'7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',0);
INSERT INTO "holders" VALUES(14,'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',0);
INSERT INTO "holders" VALUES(15,'7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',0);
INSERT INTO "holders" VALUES(15,'a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb',0);
INSERT INTO "holders" VALUES(16,'7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f',0);
INSERT INTO "holders" VALUES(19,'45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6',1);
INSERT INTO "holders" VALUES(13,'face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d',0);
CREATE TABLE hook_keys (
	"trigger" INTEGER NOT NULL, 
	key_hash TEXT NOT NULL, 
	run INTEGER NOT NULL, 
	CONSTRAINT pk_hook_keys PRIMARY KEY ("trigger", key_hash), 
	CONSTRAINT fk_hook_keys_trigger FOREIGN KEY("trigger") REFERENCES triggers (id), 
	CONSTRAINT fk_hook_keys_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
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
INSERT INTO "ledger" VALUES(1,1,1,1,'start','done',1798724782552,1798724782552,'{"port":"next"}');
INSERT INTO "ledger" VALUES(2,1,2,1,'divide','failed',1798724782552,1798724782552,'{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(3,1,2,2,'divide','done',1798724782722,1798724782722,'{"port":"next","inputs":{"input.by":4},"log":["info","0.25"]}');
INSERT INTO "ledger" VALUES(4,2,1,1,'start','done',1798724782725,1798724782725,'{"port":"next"}');
INSERT INTO "ledger" VALUES(5,3,1,1,'start','done',1798724782726,1798724782726,'{"port":"next"}');
INSERT INTO "ledger" VALUES(6,4,1,1,'start','done',1798724782732,1798724782732,'{"port":"next"}');
INSERT INTO "ledger" VALUES(7,4,2,1,'call','failed',1798724782732,1798724782733,'{"answered":true,"inputs":{"flow":"late","input":{},"mode":"sync","callback":null,"expires":null},"failure":{"kind":"error","code":"flow_unwired","reason":{"code":"flow_unwired","values":{"name":"late","hint":{"code":"did_you_mean","values":{"name":"large"}}}},"data":null,"node":"call"}}');
INSERT INTO "ledger" VALUES(8,5,1,1,'start','done',1798724782736,1798724782736,'{"port":"next"}');
INSERT INTO "ledger" VALUES(9,7,1,1,'start','done',1798724782739,1798724782739,'{"port":"next"}');
INSERT INTO "ledger" VALUES(10,7,2,1,'one','done',1798724782739,1798724782739,'{"port":"next","log":["info","one"]}');
INSERT INTO "ledger" VALUES(11,7,3,1,'two','done',1798724782739,1798724782739,'{"port":"next","log":["info","two"]}');
INSERT INTO "ledger" VALUES(12,8,1,1,'start','done',1798724782743,1798724782743,'{"port":"next"}');
INSERT INTO "ledger" VALUES(13,9,1,1,'start','done',1798724782752,1798724782752,'{"port":"next"}');
INSERT INTO "ledger" VALUES(14,9,2,1,'call','done',1798724782752,1798724782758,'{"port":"next","answered":true,"inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"deferred","callback":null,"expires":null},"result":23}');
INSERT INTO "ledger" VALUES(15,9,3,1,'on','done',1798724782758,1798724782758,'{"port":"next","log":["info","on"]}');
INSERT INTO "ledger" VALUES(16,10,1,1,'start','done',1798724782760,1798724782760,'{"port":"next"}');
INSERT INTO "ledger" VALUES(17,10,2,1,'call','done',1798724782760,1798724782767,'{"port":"next","answered":true,"inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"callback","callback":"told","expires":null},"result":24}');
INSERT INTO "ledger" VALUES(18,10,3,1,'on','done',1798724782767,1798724782767,'{"port":"next","log":["info","on"]}');
INSERT INTO "ledger" VALUES(19,11,1,1,'start','done',1798724782770,1798724782770,'{"port":"next"}');
INSERT INTO "ledger" VALUES(20,11,2,1,'copy','done',1798724782770,1798724782770,'{"port":"next","abridged":true,"packed":{"inputs":{"object":{"input.rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","input.text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}},"result":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}}}}');
INSERT INTO "ledger" VALUES(21,12,1,1,'start','done',1798724782778,1798724782778,'{"port":"next"}');
INSERT INTO "ledger" VALUES(22,12,2,1,'copy','done',1798724782778,1798724782778,'{"port":"next","abridged":true,"packed":{"inputs":{"object":{"input.rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","input.text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}},"result":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":["gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"]}}}}');
INSERT INTO "ledger" VALUES(23,13,1,1,'start','done',1798724782784,1798724782784,'{"port":"next"}');
INSERT INTO "ledger" VALUES(24,13,3,1,'half','done',1798724782784,1798724782784,'{"rounds":[1],"port":"false","inputs":{"row.id":0}}');
INSERT INTO "ledger" VALUES(25,13,4,1,'half','done',1798724782784,1798724782784,'{"rounds":[2],"port":"false","inputs":{"row.id":1}}');
INSERT INTO "ledger" VALUES(26,13,5,1,'half','done',1798724782785,1798724782785,'{"rounds":[3],"port":"false","inputs":{"row.id":2}}');
INSERT INTO "ledger" VALUES(27,13,6,1,'half','done',1798724782785,1798724782785,'{"rounds":[4],"port":"false","inputs":{"row.id":3}}');
INSERT INTO "ledger" VALUES(28,13,7,1,'half','done',1798724782785,1798724782785,'{"rounds":[5],"port":"false","inputs":{"row.id":4}}');
INSERT INTO "ledger" VALUES(29,13,8,1,'half','done',1798724782785,1798724782785,'{"rounds":[6],"port":"false","inputs":{"row.id":5}}');
INSERT INTO "ledger" VALUES(30,13,9,1,'half','done',1798724782785,1798724782785,'{"rounds":[7],"port":"false","inputs":{"row.id":6}}');
INSERT INTO "ledger" VALUES(31,13,10,1,'half','done',1798724782785,1798724782785,'{"rounds":[8],"port":"false","inputs":{"row.id":7}}');
INSERT INTO "ledger" VALUES(32,13,11,1,'half','done',1798724782785,1798724782785,'{"rounds":[9],"port":"false","inputs":{"row.id":8}}');
INSERT INTO "ledger" VALUES(33,13,12,1,'half','done',1798724782785,1798724782785,'{"rounds":[10],"port":"false","inputs":{"row.id":9}}');
INSERT INTO "ledger" VALUES(34,13,13,1,'half','done',1798724782785,1798724782785,'{"rounds":[11],"port":"false","inputs":{"row.id":10}}');
INSERT INTO "ledger" VALUES(35,13,14,1,'half','done',1798724782785,1798724782785,'{"rounds":[12],"port":"false","inputs":{"row.id":11}}');
INSERT INTO "ledger" VALUES(36,13,15,1,'half','done',1798724782785,1798724782785,'{"rounds":[13],"port":"false","inputs":{"row.id":12}}');
INSERT INTO "ledger" VALUES(37,13,16,1,'half','done',1798724782785,1798724782785,'{"rounds":[14],"port":"false","inputs":{"row.id":13}}');
INSERT INTO "ledger" VALUES(38,13,17,1,'half','done',1798724782785,1798724782785,'{"rounds":[15],"port":"false","inputs":{"row.id":14}}');
INSERT INTO "ledger" VALUES(39,13,18,1,'half','done',1798724782785,1798724782785,'{"rounds":[16],"port":"false","inputs":{"row.id":15}}');
INSERT INTO "ledger" VALUES(40,13,19,1,'half','done',1798724782785,1798724782785,'{"rounds":[17],"port":"false","inputs":{"row.id":16}}');
INSERT INTO "ledger" VALUES(41,13,20,1,'half','done',1798724782785,1798724782785,'{"rounds":[18],"port":"false","inputs":{"row.id":17}}');
INSERT INTO "ledger" VALUES(42,13,21,1,'half','done',1798724782785,1798724782785,'{"rounds":[19],"port":"false","inputs":{"row.id":18}}');
INSERT INTO "ledger" VALUES(43,13,22,1,'half','done',1798724782785,1798724782785,'{"rounds":[20],"port":"false","inputs":{"row.id":19}}');
INSERT INTO "ledger" VALUES(44,13,23,1,'half','done',1798724782788,1798724782788,'{"rounds":[21],"port":"false","inputs":{"row.id":20}}');
INSERT INTO "ledger" VALUES(45,13,24,1,'half','done',1798724782788,1798724782788,'{"rounds":[22],"port":"false","inputs":{"row.id":21}}');
INSERT INTO "ledger" VALUES(46,13,25,1,'half','done',1798724782788,1798724782788,'{"rounds":[23],"port":"false","inputs":{"row.id":22}}');
INSERT INTO "ledger" VALUES(47,13,26,1,'half','done',1798724782788,1798724782788,'{"rounds":[24],"port":"false","inputs":{"row.id":23}}');
INSERT INTO "ledger" VALUES(48,13,27,1,'half','done',1798724782788,1798724782788,'{"rounds":[25],"port":"false","inputs":{"row.id":24}}');
INSERT INTO "ledger" VALUES(49,13,28,1,'half','done',1798724782788,1798724782788,'{"rounds":[26],"port":"false","inputs":{"row.id":25}}');
INSERT INTO "ledger" VALUES(50,13,29,1,'half','done',1798724782788,1798724782788,'{"rounds":[27],"port":"false","inputs":{"row.id":26}}');
INSERT INTO "ledger" VALUES(51,13,30,1,'half','done',1798724782788,1798724782788,'{"rounds":[28],"port":"false","inputs":{"row.id":27}}');
INSERT INTO "ledger" VALUES(52,13,31,1,'half','done',1798724782788,1798724782788,'{"rounds":[29],"port":"false","inputs":{"row.id":28}}');
INSERT INTO "ledger" VALUES(53,13,32,1,'half','done',1798724782788,1798724782788,'{"rounds":[30],"port":"false","inputs":{"row.id":29}}');
INSERT INTO "ledger" VALUES(54,13,33,1,'half','done',1798724782788,1798724782788,'{"rounds":[31],"port":"false","inputs":{"row.id":30}}');
INSERT INTO "ledger" VALUES(55,13,34,1,'half','done',1798724782788,1798724782788,'{"rounds":[32],"port":"false","inputs":{"row.id":31}}');
INSERT INTO "ledger" VALUES(56,13,35,1,'half','done',1798724782788,1798724782788,'{"rounds":[33],"port":"false","inputs":{"row.id":32}}');
INSERT INTO "ledger" VALUES(57,13,36,1,'half','done',1798724782788,1798724782788,'{"rounds":[34],"port":"false","inputs":{"row.id":33}}');
INSERT INTO "ledger" VALUES(58,13,37,1,'half','done',1798724782788,1798724782788,'{"rounds":[35],"port":"false","inputs":{"row.id":34}}');
INSERT INTO "ledger" VALUES(59,13,38,1,'half','done',1798724782789,1798724782789,'{"rounds":[36],"port":"true","inputs":{"row.id":35}}');
INSERT INTO "ledger" VALUES(60,14,1,1,'start','done',1798724782797,1798724782797,'{"port":"next"}');
INSERT INTO "ledger" VALUES(61,14,2,1,'divide','failed',1798724782797,1798724782797,'{"port":"error","inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide","message":"A number was divided by zero."}}');
INSERT INTO "ledger" VALUES(62,15,1,1,'start','done',1798724782810,1798724782810,'{"port":"next"}');
INSERT INTO "ledger" VALUES(63,15,2,1,'divide','failed',1798724782810,1798724782810,'{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(64,16,1,1,'start','done',1798724782813,1798724782813,'{"port":"next"}');
INSERT INTO "ledger" VALUES(65,16,3,1,'odd','done',1798724782817,1798724782817,'{"rounds":[1],"port":"false","inputs":{"row.id":0}}');
INSERT INTO "ledger" VALUES(66,16,5,1,'odd','done',1798724782817,1798724782817,'{"rounds":[2],"port":"true","inputs":{"row.id":1}}');
INSERT INTO "ledger" VALUES(67,16,7,1,'odd','done',1798724782818,1798724782818,'{"rounds":[3],"port":"false","inputs":{"row.id":2}}');
INSERT INTO "ledger" VALUES(68,16,9,1,'odd','done',1798724782818,1798724782818,'{"rounds":[4],"port":"true","inputs":{"row.id":3}}');
INSERT INTO "ledger" VALUES(69,17,1,1,'start','done',1798724782818,1798724782818,'{"port":"next"}');
INSERT INTO "ledger" VALUES(70,17,3,1,'nap','done',1798724782818,1798724782818,'{"rounds":[1],"port":"next","answered":true}');
INSERT INTO "ledger" VALUES(71,17,4,1,'divide','failed',1798724782818,1798724782818,'{"rounds":[1],"inputs":{"item":2,"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(72,20,1,1,'start','done',1798724782862,1798724782862,'{"port":"next"}');
INSERT INTO "ledger" VALUES(73,20,2,1,'divide','failed',1798724782862,1798724782862,'{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(74,21,1,1,'start','done',1798724782870,1798724782870,'{"port":"next"}');
INSERT INTO "ledger" VALUES(75,21,2,1,'one','done',1798724782870,1798724782870,'{"port":"next","log":["info","one"]}');
INSERT INTO "ledger" VALUES(76,19,1,1,'start','done',1798724782850,1798724782850,'{"port":"next"}');
INSERT INTO "ledger" VALUES(77,23,1,1,'start','done',1798724782878,1798724782878,'{"port":"next"}');
INSERT INTO "ledger" VALUES(78,23,2,1,'pick','done',1798724782878,1798724782878,'{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO "ledger" VALUES(79,24,1,1,'start','done',1798724782882,1798724782882,'{"port":"next"}');
INSERT INTO "ledger" VALUES(80,24,2,1,'pick','done',1798724782882,1798724782882,'{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO "ledger" VALUES(81,22,1,1,'start','done',1798724782877,1798724782877,'{"port":"next"}');
INSERT INTO "ledger" VALUES(82,22,2,1,'pick','done',1798724782877,1798724782877,'{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO "ledger" VALUES(83,18,1,1,'start','done',1798724782841,1798724782841,'{"port":"next"}');
INSERT INTO "ledger" VALUES(84,25,1,1,'start','done',1798724783071,1798724783071,'{"port":"next"}');
INSERT INTO "ledger" VALUES(85,26,1,1,'start','done',1798724783081,1798724783081,'{"port":"next"}');
CREATE TABLE login_failures (
	counter TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	last_at BIGINT NOT NULL, 
	CONSTRAINT pk_login_failures PRIMARY KEY (counter)
);
CREATE TABLE logins (
	token_hash TEXT NOT NULL, 
	account TEXT NOT NULL, 
	password_stamp TEXT NOT NULL, 
	ends_at BIGINT NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (token_hash), 
	CONSTRAINT fk_logins_account FOREIGN KEY(account) REFERENCES accounts (name) ON DELETE CASCADE
);
CREATE TABLE mail_marks (
	"trigger" INTEGER NOT NULL, 
	account TEXT, 
	validity BIGINT, 
	read_until BIGINT NOT NULL, 
	old_until BIGINT, 
	old_before BIGINT, 
	CONSTRAINT pk_mail_marks PRIMARY KEY ("trigger"), 
	CONSTRAINT fk_mail_marks_trigger FOREIGN KEY("trigger") REFERENCES triggers (id)
);
CREATE TABLE memories (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest BLOB, 
	flow TEXT NOT NULL, 
	file TEXT, 
	sealed_by TEXT, 
	needs_key TEXT, 
	CONSTRAINT uq_memories_digest UNIQUE (digest)
);
CREATE TABLE memory_holders (
	"key" INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_memory_holders PRIMARY KEY ("key", digest), 
	CONSTRAINT fk_memory_holders_key FOREIGN KEY("key") REFERENCES memory_keys (id), 
	CONSTRAINT fk_memory_holders_digest FOREIGN KEY(digest) REFERENCES blobs (digest)
);
CREATE TABLE memory_items (
	"key" INTEGER NOT NULL, 
	digest BLOB NOT NULL, 
	label TEXT NOT NULL, 
	seen_at BIGINT, 
	CONSTRAINT pk_memory_items PRIMARY KEY ("key", digest), 
	CONSTRAINT fk_memory_items_key FOREIGN KEY("key") REFERENCES memory_keys (id)
)
 WITHOUT ROWID

;
CREATE TABLE memory_keys (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	memory INTEGER NOT NULL, 
	digest BLOB, 
	name TEXT NOT NULL, 
	value TEXT, 
	used_at BIGINT NOT NULL, 
	expires_at BIGINT, 
	kept_since BIGINT, 
	CONSTRAINT uq_memory_keys_digest_memory UNIQUE (digest, memory), 
	CONSTRAINT fk_memory_keys_memory FOREIGN KEY(memory) REFERENCES memories (id)
);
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
INSERT INTO "publications" VALUES('"quote"',1,1,'default',1798724782372,1);
INSERT INTO "publications" VALUES('"delay"',1,2,'default',1798724782383,1);
INSERT INTO "publications" VALUES('"approval"',1,3,'default',1798724782397,1);
INSERT INTO "publications" VALUES('"retry"',1,4,'default',1798724782405,1);
INSERT INTO "publications" VALUES('"intent"',1,5,'default',1798724782415,1);
INSERT INTO "publications" VALUES('"safe intent"',1,6,'default',1798724782421,1);
INSERT INTO "publications" VALUES('"sync"',1,7,'default',1798724782430,1);
INSERT INTO "publications" VALUES('"await"',1,8,'default',1798724782436,1);
INSERT INTO "publications" VALUES('"callback"',1,9,'default',1798724782446,1);
INSERT INTO "publications" VALUES('"told"',1,10,'default',1798724782452,1);
INSERT INTO "publications" VALUES('"steps"',1,11,'default',1798724782460,1);
INSERT INTO "publications" VALUES('"limited"',1,12,'default',1798724782464,1);
INSERT INTO "publications" VALUES('"large"',1,13,'default',1798724782479,1);
INSERT INTO "publications" VALUES('"loop"',1,14,'default',1798724782499,1);
INSERT INTO "publications" VALUES('"branches"',1,15,'default',1798724782507,1);
INSERT INTO "publications" VALUES('"resubmitted"',1,16,'default',1798724782515,1);
INSERT INTO "publications" VALUES('"failed"',1,17,'default',1798724782529,1);
INSERT INTO "publications" VALUES('"rounds"',1,18,'default',1798724782645,1);
INSERT INTO "publications" VALUES('"failed round"',1,19,'default',1798724782654,1);
INSERT INTO "publications" VALUES('"hidden"',1,20,'default',1798724782662,1);
INSERT INTO "publications" VALUES('"file"',1,21,'default',1798724782667,1);
CREATE TABLE repairs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER NOT NULL, 
	entries INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	continuation TEXT NOT NULL, 
	rounds TEXT, 
	CONSTRAINT fk_repairs_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_repairs_version FOREIGN KEY(version) REFERENCES flow_versions (id)
);
INSERT INTO "repairs" VALUES(1,1,0,16,'{"format":2,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T13:46:22.537+00:00"},"input":[{"by":0}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL);
INSERT INTO "repairs" VALUES(2,1,2,16,'{"format":2,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T13:46:22.537+00:00"},"input":[{"by":4}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T13:46:22.552000+00:00","attempted_at":"2026-12-31T13:46:22.552000+00:00","attempt":1,"earlier_attempts":1,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL);
CREATE TABLE responses (
	run INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_responses PRIMARY KEY (run), 
	CONSTRAINT fk_responses_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE rights (
	account TEXT NOT NULL, 
	name VARCHAR(20) NOT NULL, 
	CONSTRAINT pk_rights PRIMARY KEY (account, name), 
	CONSTRAINT fk_rights_account FOREIGN KEY(account) REFERENCES accounts (name)
);
INSERT INTO "rights" VALUES('ada','admin');
INSERT INTO "rights" VALUES('ada','edit');
INSERT INTO "rights" VALUES('ada','run');
INSERT INTO "rights" VALUES('ada','decide');
INSERT INTO "rights" VALUES('ada','decide_own');
CREATE TABLE round_hints (
	run INTEGER NOT NULL, 
	visit INTEGER NOT NULL, 
	CONSTRAINT pk_round_hints PRIMARY KEY (run, visit), 
	CONSTRAINT fk_round_hints_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE rounds (
	run INTEGER NOT NULL, 
	fork TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	status VARCHAR(20) NOT NULL, 
	state TEXT NOT NULL, 
	wake_at BIGINT, 
	awaits INTEGER, 
	skip_wait BOOLEAN NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (run, fork, number), 
	CONSTRAINT fk_rounds_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(16,'2',1,'waiting','{"format":2,"run":{},"input":[null],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"nap","visit":4,"visited_at":"2026-12-31T13:46:22.817000+00:00","attempted_at":"2026-12-31T13:46:22.817000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.817000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}',4952324782817,NULL,0);
INSERT INTO "rounds" VALUES(16,'2',2,'waiting','{"format":2,"run":{},"input":[null],"stack":[["each","beacon"],["nap","pass"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"ask","visit":6,"visited_at":"2026-12-31T13:46:22.818000+00:00","attempted_at":"2026-12-31T13:46:22.818000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:22.818000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}',4952324782818,6,0);
INSERT INTO "rounds" VALUES(16,'2',3,'waiting','{"format":2,"run":{},"input":[null],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"nap","visit":8,"visited_at":"2026-12-31T13:46:22.818000+00:00","attempted_at":"2026-12-31T13:46:22.818000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.818000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}',4952324782818,NULL,0);
INSERT INTO "rounds" VALUES(16,'2',4,'waiting','{"format":2,"run":{},"input":[null],"stack":[["each","beacon"],["nap","pass"]],"arrivals":{},"variables":{},"loops":[],"visits":10,"error":null,"pending":{"node":"ask","visit":10,"visited_at":"2026-12-31T13:46:22.819000+00:00","attempted_at":"2026-12-31T13:46:22.819000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:22.819000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}',4952324782819,10,0);
INSERT INTO "rounds" VALUES(17,'2',1,'failed','{"format":2,"run":{},"input":[null],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[],"visits":4,"error":null,"pending":{"node":"divide","visit":4,"visited_at":"2026-12-31T13:46:22.818000+00:00","attempted_at":"2026-12-31T13:46:22.818000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null,"unset":[],"items":[]}',NULL,NULL,0);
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
	file TEXT, 
	CONSTRAINT fk_runs_version FOREIGN KEY(version) REFERENCES flow_versions (id)
);
INSERT INTO "runs" VALUES(1,'798ab0245a6123fac7b4f30ad16a0417','"resubmitted"',16,NULL,'waiting','default','ada','["ada"]',1798724782537,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(2,'8c807f77ee791eef21780dca35236375','"delay"',2,NULL,'waiting','default','ada','["ada"]',1798724782592,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(3,'f67fc870b74fec9b6ed0be9beca604df','"approval"',3,NULL,'waiting','default','ada','["ada"]',1798724782593,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(4,'7deceea0b2d4f9d69e766b9491262751','"retry"',4,NULL,'waiting','default','ada','["ada"]',1798724782595,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(5,'b0dd5da3b9442f2a1fa3b5dcd3826dbe','"limited"',12,NULL,'waiting','default','ada','["ada"]',1798724782600,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(6,'b39082da31d71a7c943a4bf993eba183','"limited"',12,NULL,'queued','default','ada','["ada"]',1798724782604,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(7,'4a457f726e8c9cf6d44d15903069d14b','"steps"',11,NULL,'succeeded','default','ada','["ada"]',1798724782608,1798724782743,'{"format":2,"run":{"id":7,"flow":"steps","started_at":"2026-12-31T13:46:22.608+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL,0,NULL);
INSERT INTO "runs" VALUES(8,'bef35dee59c7820cd9c49b4280d00bec','"sync"',7,NULL,'waiting','default','ada','["ada"]',1798724782610,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(9,'173767f019e7b6f6c7140c06f603d837','"await"',8,NULL,'waiting','default','ada','["ada"]',1798724782611,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(10,'c86f6d54cd321f2430a0fb9177054daa','"callback"',9,NULL,'succeeded','default','ada','["ada"]',1798724782614,1798724782768,'{"format":2,"run":{"id":10,"flow":"callback","started_at":"2026-12-31T13:46:22.614+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[24]},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL,1,NULL);
INSERT INTO "runs" VALUES(11,'3a2b8d1034df5e12512765334530efb4','"large"',13,NULL,'waiting','default','ada','["ada"]',1798724782616,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(12,'ffbf499d8bbdce8d4f337244c0e05cc2','"large"',13,NULL,'waiting','default','ada','["ada"]',1798724782624,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(13,'5d00d3dbe9d083ee36582ae1c9c58641','"loop"',14,NULL,'waiting','default','ada','["ada"]',1798724782631,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(14,'db4927e8f67451efbd1aefce4799344a','"branches"',15,NULL,'waiting','default','ada','["ada"]',1798724782633,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(15,'42915adcf1494ec2cc3f15b280667a3c','"failed"',17,NULL,'failed','default','ada','["ada"]',1798724782637,1798724782812,'{"format":2,"run":{"id":15,"flow":"failed","started_at":"2026-12-31T13:46:22.637+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T13:46:22.810000+00:00","attempted_at":"2026-12-31T13:46:22.810000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}','{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',0,NULL);
INSERT INTO "runs" VALUES(16,'e0c07a8f70b51948c0a691b42f1686e4','"rounds"',18,NULL,'waiting','default','ada','["ada"]',1798724782674,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(17,'78baf223e418ff6d42e04549944a81b8','"failed round"',19,NULL,'failed','default','ada','["ada"]',1798724782677,1798724782859,'{"format":2,"run":{"id":17,"flow":"failed round","started_at":"2026-12-31T13:46:22.677+00:00"},"input":[{"by":0}],"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T13:46:22.818000+00:00","attempted_at":"2026-12-31T13:46:22.818000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"rounds":1,"items":[[2]],"error_before":null,"round":1,"item":[null],"collected":[],"weight":0,"gap":null,"next_start":null,"between":false,"parallel":true,"start":null,"forked":false,"unfinished":1,"halted":true}],"visits":4,"error":null,"pending":null,"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":1,"only_first":false,"hidden":null}','{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',0,NULL);
INSERT INTO "runs" VALUES(18,'4a2a0f599c964c9ddf3485168dd6ddcf','"hidden"',20,NULL,'waiting','default','ada','["ada"]',1798724782680,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(19,'6f1a986916293c86706662d233b18c62','"file"',21,NULL,'waiting','default','ada','["ada"]',1798724782709,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(20,'3e1b4b5657f0f8c100e0b48dab60d080','"unpublished"',22,NULL,'failed','default','ada','["ada"]',1798724782715,1798724782869,'{"format":2,"run":{"id":20,"flow":"unpublished","started_at":"2026-12-31T13:46:22.715+00:00"},"input":[{"by":0}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T13:46:22.862000+00:00","attempted_at":"2026-12-31T13:46:22.862000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"declared":null,"ending":"failed","output":[null],"failure":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}],"data":[null],"visit":0},"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}','{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',0,'"/unpublished.flow.json"');
INSERT INTO "runs" VALUES(21,'51600eaed000c51c5c54e8d29f2edc76','"steps"',11,NULL,'paused','default','ada','["ada"]',1798724782716,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(22,'d26b8ceaae2431387278981118288dc9','"quote"',1,NULL,'waiting','default','ada','["ada"]',1798724782747,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(23,'3616a83c2a6ac7073c521b2188de6434','"quote"',1,NULL,'waiting','default','ada','["ada"]',1798724782755,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(24,'3b89a841f0c0bf6bca55cbd1b650ae2e','"quote"',1,NULL,'waiting','default','ada','["ada"]',1798724782763,NULL,NULL,NULL,1,NULL);
INSERT INTO "runs" VALUES(25,'d6a7b691172839172bd856dcd31225a5','"intent"',5,NULL,'running','default','ada','["ada"]',1798724783066,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(26,'22c47e69c55c554c00ab4f61e63e15c2','"safe intent"',6,NULL,'running','default','ada','["ada"]',1798724783077,NULL,NULL,NULL,0,NULL);
INSERT INTO "runs" VALUES(27,'f56630ffa09c4701342eabb0cf2435fe','"steps"',11,NULL,'queued','default','ada','["ada"]',1798724783090,NULL,NULL,NULL,0,NULL);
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
CREATE TABLE seen_mail (
	"trigger" INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	known INTEGER NOT NULL, 
	met INTEGER NOT NULL, 
	CONSTRAINT pk_seen_mail PRIMARY KEY ("trigger", fingerprint), 
	CONSTRAINT fk_seen_mail_trigger FOREIGN KEY("trigger") REFERENCES triggers (id)
);
CREATE TABLE servers (
	name TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	CONSTRAINT pk_servers PRIMARY KEY (name)
);
CREATE TABLE store_keys (
	id TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	lost BOOLEAN NOT NULL, 
	CONSTRAINT pk_store_keys PRIMARY KEY (id)
);
INSERT INTO "store_keys" VALUES('99b2889d3f09',1798724782707,0);
CREATE TABLE triggers (
	id INTEGER NOT NULL, 
	flow TEXT NOT NULL, 
	type VARCHAR(20) NOT NULL, 
	revision INTEGER NOT NULL, 
	fired_until BIGINT NOT NULL, 
	former_schedules TEXT NOT NULL, 
	token_hash TEXT, 
	trouble TEXT, 
	link_token TEXT, 
	CONSTRAINT pk_triggers PRIMARY KEY (id), 
	CONSTRAINT uq_triggers_flow UNIQUE (flow)
);
INSERT INTO "triggers" VALUES(1,'"quote"','manual',1,1798724782377,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(2,'"delay"','manual',1,1798724782383,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(3,'"approval"','manual',1,1798724782397,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(4,'"retry"','manual',1,1798724782405,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(5,'"intent"','manual',1,1798724782416,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(6,'"safe intent"','manual',1,1798724782422,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(7,'"sync"','manual',1,1798724782430,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(8,'"await"','manual',1,1798724782441,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(9,'"callback"','manual',1,1798724782446,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(10,'"told"','manual',1,1798724782454,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(11,'"steps"','manual',1,1798724782461,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(12,'"limited"','manual',1,1798724782467,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(13,'"large"','manual',1,1798724782480,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(14,'"loop"','manual',1,1798724782499,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(15,'"branches"','manual',1,1798724782509,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(16,'"resubmitted"','manual',1,1798724782515,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(17,'"failed"','manual',1,1798724782532,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(18,'"rounds"','manual',1,1798724782646,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(19,'"failed round"','manual',1,1798724782655,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(20,'"hidden"','manual',1,1798724782663,'[]',NULL,NULL,NULL);
INSERT INTO "triggers" VALUES(21,'"file"','manual',1,1798724782667,'[]',NULL,NULL,NULL);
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
	start_before BIGINT, 
	lane TEXT, 
	room INTEGER, 
	in_line BOOLEAN NOT NULL, 
	needs_key TEXT, 
	CONSTRAINT pk_waits PRIMARY KEY (run), 
	CONSTRAINT fk_waits_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "waits" VALUES(1,'default','{"format":2,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T13:46:22.537+00:00"},"input":[{"by":4}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.722000+00:00","attempted_at":"2026-12-31T13:46:22.722000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.722000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782722,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(2,'default','{"format":2,"run":{"id":2,"flow":"delay","started_at":"2026-12-31T13:46:22.592+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:22.725000+00:00","attempted_at":"2026-12-31T13:46:22.725000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.725000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782725,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(3,'default','{"format":2,"run":{"id":3,"flow":"approval","started_at":"2026-12-31T13:46:22.593+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"ask","visit":2,"visited_at":"2026-12-31T13:46:22.726000+00:00","attempted_at":"2026-12-31T13:46:22.726000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:22.726000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782726,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(4,'default','{"format":2,"run":{"id":4,"flow":"retry","started_at":"2026-12-31T13:46:22.595+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T13:46:22.732000+00:00","attempted_at":"2026-12-31T13:46:22.732000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":"2026-12-31T14:46:22.733000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798728382733,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(5,'default','{"format":2,"run":{"id":5,"flow":"limited","started_at":"2026-12-31T13:46:22.600+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:22.736000+00:00","attempted_at":"2026-12-31T13:46:22.736000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.736000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782736,NULL,0,NULL,0,0,0,NULL,NULL,NULL,'"limited"',1,0,NULL);
INSERT INTO "waits" VALUES(6,'default','{"format":2,"run":{"id":6,"flow":"limited","started_at":"2026-12-31T13:46:22.604+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,'"limited"',1,1,NULL);
INSERT INTO "waits" VALUES(8,'default','{"format":2,"run":{"id":8,"flow":"sync","started_at":"2026-12-31T13:46:22.610+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T13:46:22.743000+00:00","attempted_at":"2026-12-31T13:46:22.743000+00:00","attempt":1,"earlier_attempts":0,"wait":"call","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(9,'default','{"format":2,"run":{"id":9,"flow":"await","started_at":"2026-12-31T13:46:22.611+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[23]},"loops":[],"visits":4,"error":null,"pending":{"node":"collect","visit":4,"visited_at":"2026-12-31T13:46:22.758000+00:00","attempted_at":"2026-12-31T13:46:22.758000+00:00","attempt":1,"earlier_attempts":0,"wait":"call","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(11,'default','{"format":2,"run":{"id":11,"flow":"large","started_at":"2026-12-31T13:46:22.616+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"}},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.770000+00:00","attempted_at":"2026-12-31T13:46:22.770000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.770000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782770,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(12,'default','{"format":2,"run":{"id":12,"flow":"large","started_at":"2026-12-31T13:46:22.624+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"}},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.778000+00:00","attempted_at":"2026-12-31T13:46:22.778000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.778000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782778,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(13,'default','{"format":2,"run":{"id":13,"flow":"loop","started_at":"2026-12-31T13:46:22.631+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T13:46:22.784000+00:00","attempted_at":"2026-12-31T13:46:22.784000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"rounds":40,"items":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","error_before":null,"round":36,"item":[{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25}],"collected":["face06da1e440d915f091ca34365d07edaa3a9004c790d62803f8c25ca9c442d",[[{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25}]],[[{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25}]]],"weight":105,"gap":null,"next_start":null,"between":false,"parallel":false,"start":null,"forked":false,"unfinished":0,"halted":false}],"visits":39,"error":null,"pending":{"node":"ask","visit":39,"visited_at":"2026-12-31T13:46:22.789000+00:00","attempted_at":"2026-12-31T13:46:22.789000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T13:46:22.789000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782789,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(14,'default','{"format":2,"run":{"id":14,"flow":"branches","started_at":"2026-12-31T13:46:22.633+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f","text":{"text":"a8e4ed5d1fe59e8971216fb1417100f64174fae8295e98b3f71df2dbccaf5deb"},"by":[0]}},"stack":[["second","run"]],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide","message":"A number was divided by zero."}],"data":[null],"visit":2},"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.806000+00:00","attempted_at":"2026-12-31T13:46:22.806000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.806000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{"second":{"words":[{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide","message":"A number was divided by zero."}],"data":[null],"visit":2}},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782806,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(16,'default','{"format":2,"run":{"id":16,"flow":"rounds","started_at":"2026-12-31T13:46:22.674+00:00"},"input":{"object":{"rows":"7a84d64cd841cb3a4be463165ab33840a682f7704ff9ff99c2931ea9b68c5a0f"}},"stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T13:46:22.813000+00:00","attempted_at":"2026-12-31T13:46:22.813000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null,"in_doubt":false},"rounds":6,"items":[[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25}]],"error_before":null,"round":4,"item":[null],"collected":[],"weight":0,"gap":null,"next_start":null,"between":false,"parallel":true,"start":null,"forked":true,"unfinished":4,"halted":false}],"visits":10,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":2,"only_first":false,"hidden":null}',4952324782817,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(18,'default','{"format":2,"run":{"id":18,"flow":"hidden","started_at":"2026-12-31T13:46:22.680+00:00"},"input":{"shown":[{"password":"********"}],"true":{"key":"99b2889d3f09","cipher":"ZE3M6vY1aB5suLxdoa1zA7jX/sAl2NZ4NHvD6OOFe0j+o9FI2rMn9HTP6LUu"}},"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:22.844000+00:00","attempted_at":"2026-12-31T13:46:22.844000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.844000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":{"secrets":[[]],"batches":[{"shown":[[]],"true":{"key":"99b2889d3f09","cipher":"Xp5Rhk/UPjC3Gv//X1ZhIxCV/frKk/s9hwJKyFFmqaS3Wg=="}}],"paths":[],"lost":false}}',4952324782844,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(19,'default','{"format":2,"run":{"id":19,"flow":"file","started_at":"2026-12-31T13:46:22.709+00:00"},"input":[{"scan":{"file":NaN,"name":"scan.txt","type":"text/plain","size":8,"sha256":"45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6","address":["45fbf6a67b5efa7dbcc0c0ccf6bdd7ce207300314c009282515896ea4cd7a4e6",null]}}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T13:46:22.850000+00:00","attempted_at":"2026-12-31T13:46:22.850000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T13:46:22.850000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',4952324782850,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(21,'default','{"format":2,"run":{"id":21,"flow":"steps","started_at":"2026-12-31T13:46:22.716+00:00"},"input":[{}],"stack":[["two","run"]],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',NULL,NULL,0,NULL,0,1,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(22,'default','{"format":2,"run":{"id":22,"flow":"quote","started_at":"2026-12-31T13:46:22.747+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.877000+00:00","attempted_at":"2026-12-31T13:46:22.877000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T14:46:22.877000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798728382877,NULL,0,NULL,0,0,0,NULL,8,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(23,'default','{"format":2,"run":{"id":23,"flow":"quote","started_at":"2026-12-31T13:46:22.755+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.878000+00:00","attempted_at":"2026-12-31T13:46:22.878000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T14:46:22.878000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798728382878,NULL,0,NULL,0,0,0,NULL,9,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(24,'default','{"format":2,"run":{"id":24,"flow":"quote","started_at":"2026-12-31T13:46:22.763+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T13:46:22.882000+00:00","attempted_at":"2026-12-31T13:46:22.882000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T14:46:22.882000+00:00","in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798728382882,NULL,0,NULL,0,0,0,NULL,10,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(25,'default','{"format":2,"run":{"id":25,"flow":"intent","started_at":"2026-12-31T13:46:23.066+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T13:46:23.071000+00:00","attempted_at":"2026-12-31T13:46:23.071000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798724813071,'9983af07f1b13a56392d0d6642609912',1,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(26,'default','{"format":2,"run":{"id":26,"flow":"safe intent","started_at":"2026-12-31T13:46:23.077+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T13:46:23.081000+00:00","attempted_at":"2026-12-31T13:46:23.081000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null,"in_doubt":false},"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798724813081,'a0df5929fd50c2d296d8047994243ab6',1,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "waits" VALUES(27,'default','{"format":2,"run":{"id":27,"flow":"steps","started_at":"2026-12-31T13:46:23.090+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null,"errors":{},"watched":{},"commits":0,"only_first":false,"hidden":null}',1798724783090,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	started_at BIGINT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (id)
);
CREATE INDEX ix_login_failures_last_at ON login_failures (last_at);
CREATE INDEX ix_approvals_status_id ON approvals (status, id);
CREATE INDEX ix_notices_dismissed_id ON notices (dismissed, id);
CREATE INDEX ix_triggers_type ON triggers (type);
CREATE INDEX ix_publications_live_name ON publications (live, name);
CREATE INDEX ix_runs_version ON runs (version);
CREATE INDEX ix_runs_flow_id ON runs (flow, id);
CREATE INDEX ix_runs_status_id ON runs (status, id);
CREATE INDEX ix_approval_mails_due_at ON approval_mails (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_memory_keys_memory_id ON memory_keys (memory, id);
CREATE INDEX ix_memory_keys_memory_expires_at ON memory_keys (memory, expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX ix_waits_pool_wake_at ON waits (pool, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_waits_root_wake_at ON waits (root, wake_at) WHERE root IS NOT NULL;
CREATE INDEX ix_waits_start_before ON waits (start_before) WHERE start_before IS NOT NULL;
CREATE INDEX ix_waits_lane_in_line_run ON waits (lane, in_line, run) WHERE lane IS NOT NULL;
CREATE INDEX ix_calls_caller_visit ON calls (caller, visit);
CREATE INDEX ix_holders_digest ON holders (digest);
CREATE INDEX ix_rounds_run_awaits ON rounds (run, awaits) WHERE awaits IS NOT NULL;
CREATE INDEX ix_rounds_run_wake_at ON rounds (run, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_repairs_run_id ON repairs (run, id);
CREATE INDEX ix_repairs_version ON repairs (version);
CREATE INDEX ix_ledger_run_id ON ledger (run, id);
CREATE INDEX ix_failed_events_status_id ON failed_events (status, id);
CREATE INDEX ix_failed_events_run ON failed_events (run);
CREATE INDEX ix_hook_keys_run ON hook_keys (run);
CREATE INDEX ix_memory_items_key_seen_at ON memory_items ("key", seen_at) WHERE seen_at IS NOT NULL;
CREATE INDEX ix_memory_holders_digest ON memory_holders (digest);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('audit',23);
INSERT INTO "sqlite_sequence" VALUES('flow_versions',22);
INSERT INTO "sqlite_sequence" VALUES('runs',27);
INSERT INTO "sqlite_sequence" VALUES('ledger',85);
INSERT INTO "sqlite_sequence" VALUES('failed_events',4);
INSERT INTO "sqlite_sequence" VALUES('repairs',2);
INSERT INTO "sqlite_sequence" VALUES('approvals',4);
COMMIT;
