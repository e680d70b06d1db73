BEGIN TRANSACTION;
CREATE TABLE accounts (
	name TEXT NOT NULL, 
	password_hash TEXT, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY (name)
);
INSERT INTO "accounts" VALUES('ada','$argon2id$v=19$m=65536,t=3,p=4$bLZLfl91Ef1XFtXtD/Ob8g$lf/Stwnzl2yZ3EVWEcavmxxlF8jrA/5IbUiz6BECpHc',1798694707447);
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
INSERT INTO "approvals" VALUES(1,3,2,'ask','"approval"','"May I?"','""','[]',1798694708054,4952294708054,'rejected','pending',0,NULL,NULL,NULL);
INSERT INTO "approvals" VALUES(2,13,39,'ask','"loop"','"May I?"','""','[]',1798694708075,4952294708075,'rejected','pending',0,NULL,NULL,NULL);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at BIGINT NOT NULL, 
	account TEXT NOT NULL, 
	deed VARCHAR(20) NOT NULL, 
	details TEXT NOT NULL
);
INSERT INTO "audit" VALUES(1,1798694707671,'ada','granted','{"account":"ada","rights":["decide","decide_own"]}');
INSERT INTO "audit" VALUES(2,1798694707902,'ada','published','{"flow":"quote","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(3,1798694707908,'ada','published','{"flow":"delay","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(4,1798694707912,'ada','published','{"flow":"approval","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(5,1798694707916,'ada','published','{"flow":"retry","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(6,1798694707921,'ada','published','{"flow":"intent","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(7,1798694707924,'ada','published','{"flow":"safe intent","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(8,1798694707928,'ada','published','{"flow":"sync","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(9,1798694707931,'ada','published','{"flow":"await","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(10,1798694707934,'ada','published','{"flow":"callback","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(11,1798694707937,'ada','published','{"flow":"told","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(12,1798694707939,'ada','published','{"flow":"steps","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(13,1798694707941,'ada','published','{"flow":"limited","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(14,1798694707945,'ada','published','{"flow":"large","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(15,1798694707950,'ada','published','{"flow":"loop","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(16,1798694707954,'ada','published','{"flow":"branches","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(17,1798694707956,'ada','published','{"flow":"resubmitted","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(18,1798694707959,'ada','published','{"flow":"failed","version":1,"pool":"default"}');
INSERT INTO "audit" VALUES(19,1798694707997,'ada','resubmitted','{"run":1,"variables":["input.by"],"version":16}');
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
INSERT INTO "calls" VALUES(17,8,2,'call',8,1,'sync',NULL,0,'1999f4499f4a076598a36433fd847cfb',0);
INSERT INTO "calls" VALUES(18,9,2,'call',9,1,'deferred',NULL,0,'737c0042e130ec3a9fb14d8ce4b19d17',0);
INSERT INTO "calls" VALUES(19,10,2,'call',10,1,'callback','"told"',0,'1557582d8c6ea19a734523fb70614498',0);
CREATE TABLE failed_events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run INTEGER NOT NULL, 
	failure TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	status VARCHAR(20) NOT NULL, 
	CONSTRAINT fk_failed_events_run FOREIGN KEY(run) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "failed_events" VALUES(1,1,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',1,1798694707980,'resubmitted');
INSERT INTO "failed_events" VALUES(2,15,'{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',1,1798694708080,'open');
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
','"/"','ada','ae84cccb12d175fd00b168c50912b0039a6d6f24122afe3b6c2b2b971832e0c2',1798694707900);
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
','"/"','ada','f0f9962e12bfae25c7c31caf8bb172a65cf9ae8815b31fcef757ac6a327421ea',1798694707907);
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
','"/"','ada','f95b050eb182b41e18e55bdf6d3593d7ecd2bb214f758279a0ae67e841900af6',1798694707912);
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
','"/"','ada','e3934419d0ea39ede786ed2e40cee4c5e61dbfe99ad3113dc80eee782d9428bd',1798694707916);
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
','"/"','ada','474e2cc35cf3ae18a7f6d829832c38daee0ae5622bfb070743f09301d629668b',1798694707921);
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
','"/"','ada','dcb0415ba8b6ee2178a8b1681058e0630a208d355f407520e898844db5e8b38e',1798694707924);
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
','"/"','ada','308c5aa6b9f832f6a7c0339e4970b4f83bad3af8c80223ff57a105d10ea5cabc',1798694707927);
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
','"/"','ada','ba220b3f64c53fafefe589d26a7a9d4370c53db02837b8a0488f466b0725edf4',1798694707931);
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
','"/"','ada','ecf4b3c60696c373833719a734a5852747901511c0acd4f7525a9a66e94e8a34',1798694707934);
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
','"/"','ada','0a5c4232923ee6134c23f6265bca9718183c68cad3b3c9c838b5df989fc948e2',1798694707936);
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
','"/"','ada','b2d99e7134b2caea49fa6e954dc918e57c910779ee15a228b8861d9d63280fda',1798694707939);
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
','"/"','ada','d45caa159274f4374cfc33ab6bc011b7a2a9487f16810f2cd15be8f5f51f6d70',1798694707941);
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
','"/"','ada','14bf4f57796900804f3111ce7164660d20ded81d3fe88c5b3950927636ed9a74',1798694707945);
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
','"/"','ada','7ad7de9f80e486f9e3a3218335af0c758e9a592c39c025b65e9f71dc748ae490',1798694707950);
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
','"/"','ada','29d2eef0ea63637c6b0b11a956be3c5d4a2b287644966c316bdb615fd1ed1292',1798694707953);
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
','"/"','ada','3f5a164d0e34cd251a630eb73170ababd52a07b0c669ee52d408cf5bd1ea779a',1798694707956);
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
','"/"','ada','4546f0fbeeda372c74365c48e7ac3ec00314d1a55d95cf1e8412a8152dfdbd11',1798694707958);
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
INSERT INTO "kept_values" VALUES(11,'6dbce7e7758cb8d71baa89d0ee4852bb','{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO "kept_values" VALUES(12,'6dbce7e7758cb8d71baa89d0ee4852bb','{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO "kept_values" VALUES(13,'6dbce7e7758cb8d71baa89d0ee4852bb','{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO "kept_values" VALUES(14,'6dbce7e7758cb8d71baa89d0ee4852bb','{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO "kept_values" VALUES(15,'6dbce7e7758cb8d71baa89d0ee4852bb','{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 ","by":0}');
INSERT INTO "kept_values" VALUES(11,'7a84d64cd841cb3a4be463165ab33840','[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}]');
INSERT INTO "kept_values" VALUES(11,'03747198fd3579144ce0e605cd551836','"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 "');
INSERT INTO "kept_values" VALUES(12,'7a84d64cd841cb3a4be463165ab33840','[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}]');
INSERT INTO "kept_values" VALUES(12,'03747198fd3579144ce0e605cd551836','"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 "');
INSERT INTO "kept_values" VALUES(13,'7a84d64cd841cb3a4be463165ab33840','[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}]');
INSERT INTO "kept_values" VALUES(13,'face06da1e440d915f091ca34365d07e','[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25}]');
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
INSERT INTO "ledger" VALUES(1,1,1,1,'start','done',1798694707971,1798694707971,'{"port":"next"}');
INSERT INTO "ledger" VALUES(2,1,2,1,'divide','failed',1798694707971,1798694707971,'{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(3,1,2,2,'divide','done',1798694708051,1798694708051,'{"port":"next","inputs":{"input.by":4},"log":["info","0.25"]}');
INSERT INTO "ledger" VALUES(4,2,1,1,'start','done',1798694708053,1798694708053,'{"port":"next"}');
INSERT INTO "ledger" VALUES(5,3,1,1,'start','done',1798694708054,1798694708054,'{"port":"next"}');
INSERT INTO "ledger" VALUES(6,4,1,1,'start','done',1798694708056,1798694708056,'{"port":"next"}');
INSERT INTO "ledger" VALUES(7,4,2,1,'call','failed',1798694708056,1798694708057,'{"inputs":{"flow":"late","input":{},"mode":"sync","callback":null,"expires":null},"answered":true,"failure":{"kind":"error","code":"flow_unwired","reason":{"code":"flow_unwired","values":{"name":"late","hint":{"code":"did_you_mean","values":{"name":"large"}}}},"data":null,"node":"call"}}');
INSERT INTO "ledger" VALUES(8,5,1,1,'start','done',1798694708058,1798694708058,'{"port":"next"}');
INSERT INTO "ledger" VALUES(9,7,1,1,'start','done',1798694708059,1798694708059,'{"port":"next"}');
INSERT INTO "ledger" VALUES(10,7,2,1,'one','done',1798694708059,1798694708059,'{"port":"next","log":["info","one"]}');
INSERT INTO "ledger" VALUES(11,7,3,1,'two','done',1798694708059,1798694708059,'{"port":"next","log":["info","two"]}');
INSERT INTO "ledger" VALUES(12,8,1,1,'start','done',1798694708060,1798694708060,'{"port":"next"}');
INSERT INTO "ledger" VALUES(13,9,1,1,'start','done',1798694708064,1798694708064,'{"port":"next"}');
INSERT INTO "ledger" VALUES(14,9,2,1,'call','done',1798694708064,1798694708065,'{"port":"next","inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"deferred","callback":null,"expires":null},"result":18,"answered":true}');
INSERT INTO "ledger" VALUES(15,9,3,1,'on','done',1798694708065,1798694708065,'{"port":"next","log":["info","on"]}');
INSERT INTO "ledger" VALUES(16,10,1,1,'start','done',1798694708067,1798694708067,'{"port":"next"}');
INSERT INTO "ledger" VALUES(17,10,2,1,'call','done',1798694708067,1798694708068,'{"port":"next","inputs":{"flow":"quote","input":{"symbol":"slow"},"mode":"callback","callback":"told","expires":null},"result":19,"answered":true}');
INSERT INTO "ledger" VALUES(18,10,3,1,'on','done',1798694708068,1798694708068,'{"port":"next","log":["info","on"]}');
INSERT INTO "ledger" VALUES(19,11,1,1,'start','done',1798694708070,1798694708070,'{"port":"next"}');
INSERT INTO "ledger" VALUES(20,11,2,1,'copy','done',1798694708070,1798694708070,'{"port":"next","inputs":{"input.rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"input.text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"result":{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"abridged":true}');
INSERT INTO "ledger" VALUES(21,12,1,1,'start','done',1798694708072,1798694708072,'{"port":"next"}');
INSERT INTO "ledger" VALUES(22,12,2,1,'copy','done',1798694708072,1798694708072,'{"port":"next","inputs":{"input.rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"input.text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"result":{"rows":[{"id":0,"name":"Zo\u00eb \u5c71\u7530 0","due":0.25},{"id":1,"name":"Zo\u00eb \u5c71\u7530 1","due":1.25},{"id":2,"name":"Zo\u00eb \u5c71\u7530 2","due":2.25},{"id":3,"name":"Zo\u00eb \u5c71\u7530 3","due":3.25},{"id":4,"name":"Zo\u00eb \u5c71\u7530 4","due":4.25},{"id":5,"name":"Zo\u00eb \u5c71\u7530 5","due":5.25},{"id":6,"name":"Zo\u00eb \u5c71\u7530 6","due":6.25},{"id":7,"name":"Zo\u00eb \u5c71\u7530 7","due":7.25},{"id":8,"name":"Zo\u00eb \u5c71\u7530 8","due":8.25},{"id":9,"name":"Zo\u00eb \u5c71\u7530 9","due":9.25},{"id":10,"name":"Zo\u00eb \u5c71\u7530 10","due":10.25},{"id":11,"name":"Zo\u00eb \u5c71\u7530 11","due":11.25},{"id":12,"name":"Zo\u00eb \u5c71\u7530 12","due":12.25},{"id":13,"name":"Zo\u00eb \u5c71\u7530 13","due":13.25},{"id":14,"name":"Zo\u00eb \u5c71\u7530 14","due":14.25},{"id":15,"name":"Zo\u00eb \u5c71\u7530 15","due":15.25},{"id":16,"name":"Zo\u00eb \u5c71\u7530 16","due":16.25},{"id":17,"name":"Zo\u00eb \u5c71\u7530 17","due":17.25},{"id":18,"name":"Zo\u00eb \u5c71\u7530 18","due":18.25},{"id":19,"name":"Zo\u00eb \u5c71\u7530 19","due":19.25},{"id":20,"name":"Zo\u00eb \u5c71\u7530 20","due":20.25},{"id":21,"name":"Zo\u00eb \u5c71\u7530 21","due":21.25},{"id":22,"name":"Zo\u00eb \u5c71\u7530 22","due":22.25},{"id":23,"name":"Zo\u00eb \u5c71\u7530 23","due":23.25},{"id":24,"name":"Zo\u00eb \u5c71\u7530 24","due":24.25},{"id":25,"name":"Zo\u00eb \u5c71\u7530 25","due":25.25},{"id":26,"name":"Zo\u00eb \u5c71\u7530 26","due":26.25},{"id":27,"name":"Zo\u00eb \u5c71\u7530 27","due":27.25},{"id":28,"name":"Zo\u00eb \u5c71\u7530 28","due":28.25},{"id":29,"name":"Zo\u00eb \u5c71\u7530 29","due":29.25},{"id":30,"name":"Zo\u00eb \u5c71\u7530 30","due":30.25},{"id":31,"name":"Zo\u00eb \u5c71\u7530 31","due":31.25},{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25},{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25},{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25},{"id":36,"name":"Zo\u00eb \u5c71\u7530 36","due":36.25},{"id":37,"name":"Zo\u00eb \u5c71\u7530 37","due":37.25},{"id":38,"name":"Zo\u00eb \u5c71\u7530 38","due":38.25},{"id":39,"name":"Zo\u00eb \u5c71\u7530 39","due":39.25}],"text":"gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer \u0000 \"als\" \ud83d\ude00 gr\u00f6\u00dfer"},"abridged":true}');
INSERT INTO "ledger" VALUES(23,13,1,1,'start','done',1798694708074,1798694708074,'{"port":"next"}');
INSERT INTO "ledger" VALUES(24,13,3,1,'half','done',1798694708074,1798694708074,'{"rounds":[1],"port":"false","inputs":{"row.id":0}}');
INSERT INTO "ledger" VALUES(25,13,4,1,'half','done',1798694708074,1798694708074,'{"rounds":[2],"port":"false","inputs":{"row.id":1}}');
INSERT INTO "ledger" VALUES(26,13,5,1,'half','done',1798694708074,1798694708074,'{"rounds":[3],"port":"false","inputs":{"row.id":2}}');
INSERT INTO "ledger" VALUES(27,13,6,1,'half','done',1798694708074,1798694708074,'{"rounds":[4],"port":"false","inputs":{"row.id":3}}');
INSERT INTO "ledger" VALUES(28,13,7,1,'half','done',1798694708074,1798694708074,'{"rounds":[5],"port":"false","inputs":{"row.id":4}}');
INSERT INTO "ledger" VALUES(29,13,8,1,'half','done',1798694708074,1798694708074,'{"rounds":[6],"port":"false","inputs":{"row.id":5}}');
INSERT INTO "ledger" VALUES(30,13,9,1,'half','done',1798694708074,1798694708074,'{"rounds":[7],"port":"false","inputs":{"row.id":6}}');
INSERT INTO "ledger" VALUES(31,13,10,1,'half','done',1798694708074,1798694708074,'{"rounds":[8],"port":"false","inputs":{"row.id":7}}');
INSERT INTO "ledger" VALUES(32,13,11,1,'half','done',1798694708074,1798694708074,'{"rounds":[9],"port":"false","inputs":{"row.id":8}}');
INSERT INTO "ledger" VALUES(33,13,12,1,'half','done',1798694708074,1798694708074,'{"rounds":[10],"port":"false","inputs":{"row.id":9}}');
INSERT INTO "ledger" VALUES(34,13,13,1,'half','done',1798694708074,1798694708074,'{"rounds":[11],"port":"false","inputs":{"row.id":10}}');
INSERT INTO "ledger" VALUES(35,13,14,1,'half','done',1798694708074,1798694708074,'{"rounds":[12],"port":"false","inputs":{"row.id":11}}');
INSERT INTO "ledger" VALUES(36,13,15,1,'half','done',1798694708074,1798694708074,'{"rounds":[13],"port":"false","inputs":{"row.id":12}}');
INSERT INTO "ledger" VALUES(37,13,16,1,'half','done',1798694708074,1798694708074,'{"rounds":[14],"port":"false","inputs":{"row.id":13}}');
INSERT INTO "ledger" VALUES(38,13,17,1,'half','done',1798694708074,1798694708074,'{"rounds":[15],"port":"false","inputs":{"row.id":14}}');
INSERT INTO "ledger" VALUES(39,13,18,1,'half','done',1798694708074,1798694708074,'{"rounds":[16],"port":"false","inputs":{"row.id":15}}');
INSERT INTO "ledger" VALUES(40,13,19,1,'half','done',1798694708074,1798694708074,'{"rounds":[17],"port":"false","inputs":{"row.id":16}}');
INSERT INTO "ledger" VALUES(41,13,20,1,'half','done',1798694708074,1798694708074,'{"rounds":[18],"port":"false","inputs":{"row.id":17}}');
INSERT INTO "ledger" VALUES(42,13,21,1,'half','done',1798694708074,1798694708074,'{"rounds":[19],"port":"false","inputs":{"row.id":18}}');
INSERT INTO "ledger" VALUES(43,13,22,1,'half','done',1798694708075,1798694708075,'{"rounds":[20],"port":"false","inputs":{"row.id":19}}');
INSERT INTO "ledger" VALUES(44,13,23,1,'half','done',1798694708075,1798694708075,'{"rounds":[21],"port":"false","inputs":{"row.id":20}}');
INSERT INTO "ledger" VALUES(45,13,24,1,'half','done',1798694708075,1798694708075,'{"rounds":[22],"port":"false","inputs":{"row.id":21}}');
INSERT INTO "ledger" VALUES(46,13,25,1,'half','done',1798694708075,1798694708075,'{"rounds":[23],"port":"false","inputs":{"row.id":22}}');
INSERT INTO "ledger" VALUES(47,13,26,1,'half','done',1798694708075,1798694708075,'{"rounds":[24],"port":"false","inputs":{"row.id":23}}');
INSERT INTO "ledger" VALUES(48,13,27,1,'half','done',1798694708075,1798694708075,'{"rounds":[25],"port":"false","inputs":{"row.id":24}}');
INSERT INTO "ledger" VALUES(49,13,28,1,'half','done',1798694708075,1798694708075,'{"rounds":[26],"port":"false","inputs":{"row.id":25}}');
INSERT INTO "ledger" VALUES(50,13,29,1,'half','done',1798694708075,1798694708075,'{"rounds":[27],"port":"false","inputs":{"row.id":26}}');
INSERT INTO "ledger" VALUES(51,13,30,1,'half','done',1798694708075,1798694708075,'{"rounds":[28],"port":"false","inputs":{"row.id":27}}');
INSERT INTO "ledger" VALUES(52,13,31,1,'half','done',1798694708075,1798694708075,'{"rounds":[29],"port":"false","inputs":{"row.id":28}}');
INSERT INTO "ledger" VALUES(53,13,32,1,'half','done',1798694708075,1798694708075,'{"rounds":[30],"port":"false","inputs":{"row.id":29}}');
INSERT INTO "ledger" VALUES(54,13,33,1,'half','done',1798694708075,1798694708075,'{"rounds":[31],"port":"false","inputs":{"row.id":30}}');
INSERT INTO "ledger" VALUES(55,13,34,1,'half','done',1798694708075,1798694708075,'{"rounds":[32],"port":"false","inputs":{"row.id":31}}');
INSERT INTO "ledger" VALUES(56,13,35,1,'half','done',1798694708075,1798694708075,'{"rounds":[33],"port":"false","inputs":{"row.id":32}}');
INSERT INTO "ledger" VALUES(57,13,36,1,'half','done',1798694708075,1798694708075,'{"rounds":[34],"port":"false","inputs":{"row.id":33}}');
INSERT INTO "ledger" VALUES(58,13,37,1,'half','done',1798694708075,1798694708075,'{"rounds":[35],"port":"false","inputs":{"row.id":34}}');
INSERT INTO "ledger" VALUES(59,13,38,1,'half','done',1798694708075,1798694708075,'{"rounds":[36],"port":"true","inputs":{"row.id":35}}');
INSERT INTO "ledger" VALUES(60,14,1,1,'start','done',1798694708077,1798694708077,'{"port":"next"}');
INSERT INTO "ledger" VALUES(61,14,2,1,'divide','failed',1798694708077,1798694708077,'{"port":"error","inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(62,15,1,1,'start','done',1798694708079,1798694708079,'{"port":"next"}');
INSERT INTO "ledger" VALUES(63,15,2,1,'divide','failed',1798694708079,1798694708079,'{"inputs":{"input.by":0},"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}}');
INSERT INTO "ledger" VALUES(64,16,1,1,'start','done',1798694708080,1798694708080,'{"port":"next"}');
INSERT INTO "ledger" VALUES(65,16,2,1,'one','done',1798694708080,1798694708080,'{"port":"next","log":["info","one"]}');
INSERT INTO "ledger" VALUES(66,17,1,1,'start','done',1798694708081,1798694708081,'{"port":"next"}');
INSERT INTO "ledger" VALUES(67,17,2,1,'pick','done',1798694708081,1798694708081,'{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO "ledger" VALUES(68,18,1,1,'start','done',1798694708082,1798694708082,'{"port":"next"}');
INSERT INTO "ledger" VALUES(69,18,2,1,'pick','done',1798694708082,1798694708082,'{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO "ledger" VALUES(70,19,1,1,'start','done',1798694708083,1798694708083,'{"port":"next"}');
INSERT INTO "ledger" VALUES(71,19,2,1,'pick','done',1798694708083,1798694708083,'{"port":"slow","inputs":{"input.symbol":"slow"}}');
INSERT INTO "ledger" VALUES(72,20,1,1,'start','done',1798694708086,1798694708086,'{"port":"next"}');
INSERT INTO "ledger" VALUES(73,21,1,1,'start','done',1798694708089,1798694708089,'{"port":"next"}');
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
INSERT INTO "publications" VALUES('"quote"',1,1,'default',1798694707901,1);
INSERT INTO "publications" VALUES('"delay"',1,2,'default',1798694707908,1);
INSERT INTO "publications" VALUES('"approval"',1,3,'default',1798694707912,1);
INSERT INTO "publications" VALUES('"retry"',1,4,'default',1798694707916,1);
INSERT INTO "publications" VALUES('"intent"',1,5,'default',1798694707921,1);
INSERT INTO "publications" VALUES('"safe intent"',1,6,'default',1798694707924,1);
INSERT INTO "publications" VALUES('"sync"',1,7,'default',1798694707927,1);
INSERT INTO "publications" VALUES('"await"',1,8,'default',1798694707931,1);
INSERT INTO "publications" VALUES('"callback"',1,9,'default',1798694707934,1);
INSERT INTO "publications" VALUES('"told"',1,10,'default',1798694707937,1);
INSERT INTO "publications" VALUES('"steps"',1,11,'default',1798694707939,1);
INSERT INTO "publications" VALUES('"limited"',1,12,'default',1798694707941,1);
INSERT INTO "publications" VALUES('"large"',1,13,'default',1798694707945,1);
INSERT INTO "publications" VALUES('"loop"',1,14,'default',1798694707950,1);
INSERT INTO "publications" VALUES('"branches"',1,15,'default',1798694707954,1);
INSERT INTO "publications" VALUES('"resubmitted"',1,16,'default',1798694707956,1);
INSERT INTO "publications" VALUES('"failed"',1,17,'default',1798694707959,1);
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
INSERT INTO "runs" VALUES(1,'b6bf0d133175ae10c03b665f5625b768','"resubmitted"',16,NULL,'waiting','default','ada','["ada"]',1798694707961,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(2,'e8c3fa0bd4a9cfdb97d8218bc4f2e685','"delay"',2,NULL,'waiting','default','ada','["ada"]',1798694708000,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(3,'5c50b799f330ce34f924b0f5eb3e0e10','"approval"',3,NULL,'waiting','default','ada','["ada"]',1798694708004,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(4,'e6cd8b0bb28a7bb212c00ab7d55bd3b8','"retry"',4,NULL,'waiting','default','ada','["ada"]',1798694708008,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(5,'544ff383f4043c601a2d112081cff2d2','"limited"',12,NULL,'waiting','default','ada','["ada"]',1798694708012,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(6,'53e35e40d2708a93d6a10cfd261ad137','"limited"',12,NULL,'queued','default','ada','["ada"]',1798694708020,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(7,'f56885ffc9f11db0449d657782df7806','"steps"',11,NULL,'succeeded','default','ada','["ada"]',1798694708022,1798694708060,'{"format":1,"run":{"id":7,"flow":"steps","started_at":"2026-12-31T05:25:08.022+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null}',NULL,0);
INSERT INTO "runs" VALUES(8,'bc3ff924a9dc2579b28284632eaf6a4e','"sync"',7,NULL,'waiting','default','ada','["ada"]',1798694708023,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(9,'ae18a23440bbda8da3a973b1b05ca915','"await"',8,NULL,'waiting','default','ada','["ada"]',1798694708025,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(10,'03fa40d71f7bb06ac8ff5424d505004b','"callback"',9,NULL,'succeeded','default','ada','["ada"]',1798694708032,1798694708069,'{"format":1,"run":{"id":10,"flow":"callback","started_at":"2026-12-31T05:25:08.032+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[19]},"loops":[],"visits":3,"error":null,"pending":null,"declared":null,"ending":"succeeded","output":[null],"failure":null}',NULL,1);
INSERT INTO "runs" VALUES(11,'d4905156021b5ce947085abc6803befc','"large"',13,NULL,'waiting','default','ada','["ada"]',1798694708036,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(12,'d74caaa645d8c4451ba786fcf06ea260','"large"',13,NULL,'waiting','default','ada','["ada"]',1798694708040,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(13,'da520f34fc69a23fa2eaa5b121a99bf2','"loop"',14,NULL,'waiting','default','ada','["ada"]',1798694708042,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(14,'0cb2834865ece0623209b60469727d89','"branches"',15,NULL,'waiting','default','ada','["ada"]',1798694708046,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(15,'e17e84ee8ec96567046f2423cc190a86','"failed"',17,NULL,'failed','default','ada','["ada"]',1798694708047,1798694708080,'{"format":1,"run":{"id":15,"flow":"failed","started_at":"2026-12-31T05:25:08.047+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"divide","visit":2,"visited_at":"2026-12-31T05:25:08.079000+00:00","attempted_at":"2026-12-31T05:25:08.079000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"declared":null,"ending":"failed","output":[null],"failure":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":[null],"node":"divide"}}','{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":null,"node":"divide"}',0);
INSERT INTO "runs" VALUES(16,'3b633c3cc4fe233e385d25702f0291dc','"steps"',11,NULL,'paused','default','ada','["ada"]',1798694708048,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(17,'8926aed613ee8fe851f2ebe682cf4c7e','"quote"',1,NULL,'waiting','default','ada','["ada"]',1798694708062,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(18,'e6ddd6139e9eadde5a690ab50912589f','"quote"',1,NULL,'waiting','default','ada','["ada"]',1798694708065,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(19,'83e7c1c68ea17b57f5d8c2a381b737b0','"quote"',1,NULL,'waiting','default','ada','["ada"]',1798694708068,NULL,NULL,NULL,1);
INSERT INTO "runs" VALUES(20,'135a5d705c5c74fa96718c4766aeecd5','"intent"',5,NULL,'running','default','ada','["ada"]',1798694708085,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(21,'ad863a72b09440a804ab4181c32f634c','"safe intent"',6,NULL,'running','default','ada','["ada"]',1798694708089,NULL,NULL,NULL,0);
INSERT INTO "runs" VALUES(22,'ce90daf3161f6f122d43bb8dc805acdc','"steps"',11,NULL,'queued','default','ada','["ada"]',1798694708091,NULL,NULL,NULL,0);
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
INSERT INTO "triggers" VALUES(1,'"quote"','manual',1,1798694707904,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(2,'"delay"','manual',1,1798694707908,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(3,'"approval"','manual',1,1798694707913,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(4,'"retry"','manual',1,1798694707917,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(5,'"intent"','manual',1,1798694707922,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(6,'"safe intent"','manual',1,1798694707924,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(7,'"sync"','manual',1,1798694707928,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(8,'"await"','manual',1,1798694707932,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(9,'"callback"','manual',1,1798694707935,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(10,'"told"','manual',1,1798694707937,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(11,'"steps"','manual',1,1798694707939,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(12,'"limited"','manual',1,1798694707942,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(13,'"large"','manual',1,1798694707946,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(14,'"loop"','manual',1,1798694707951,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(15,'"branches"','manual',1,1798694707954,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(16,'"resubmitted"','manual',1,1798694707956,'[]',NULL,NULL);
INSERT INTO "triggers" VALUES(17,'"failed"','manual',1,1798694707959,'[]',NULL,NULL);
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
INSERT INTO "waits" VALUES(1,'default','{"format":1,"run":{"id":1,"flow":"resubmitted","started_at":"2026-12-31T05:25:07.961+00:00"},"input":[{"by":4}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.051000+00:00","attempted_at":"2026-12-31T05:25:08.051000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:08.051000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708051,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(2,'default','{"format":1,"run":{"id":2,"flow":"delay","started_at":"2026-12-31T05:25:08+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T05:25:08.053000+00:00","attempted_at":"2026-12-31T05:25:08.053000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:08.053000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708053,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(3,'default','{"format":1,"run":{"id":3,"flow":"approval","started_at":"2026-12-31T05:25:08.004+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"ask","visit":2,"visited_at":"2026-12-31T05:25:08.054000+00:00","attempted_at":"2026-12-31T05:25:08.054000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T05:25:08.054000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708054,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(4,'default','{"format":1,"run":{"id":4,"flow":"retry","started_at":"2026-12-31T05:25:08.008+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T05:25:08.056000+00:00","attempted_at":"2026-12-31T05:25:08.056000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":"2026-12-31T06:25:08.057000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',1798698308057,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(5,'default','{"format":1,"run":{"id":5,"flow":"limited","started_at":"2026-12-31T05:25:08.012+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"nap","visit":2,"visited_at":"2026-12-31T05:25:08.058000+00:00","attempted_at":"2026-12-31T05:25:08.058000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:08.058000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708058,NULL,0,NULL,0,0,0,NULL,NULL,NULL,'"limited"',1,0);
INSERT INTO "waits" VALUES(6,'default','{"format":1,"run":{"id":6,"flow":"limited","started_at":"2026-12-31T05:25:08.020+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,'"limited"',1,1);
INSERT INTO "waits" VALUES(8,'default','{"format":1,"run":{"id":8,"flow":"sync","started_at":"2026-12-31T05:25:08.023+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"call","visit":2,"visited_at":"2026-12-31T05:25:08.060000+00:00","attempted_at":"2026-12-31T05:25:08.060000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(9,'default','{"format":1,"run":{"id":9,"flow":"await","started_at":"2026-12-31T05:25:08.025+00:00"},"input":[{"symbol":"slow"}],"stack":[],"arrivals":{},"variables":{"ticket":[18]},"loops":[],"visits":4,"error":null,"pending":{"node":"collect","visit":4,"visited_at":"2026-12-31T05:25:08.066000+00:00","attempted_at":"2026-12-31T05:25:08.066000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}',NULL,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(11,'default','{"format":1,"run":{"id":11,"flow":"large","started_at":"2026-12-31T05:25:08.036+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840","text":"03747198fd3579144ce0e605cd551836"},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.070000+00:00","attempted_at":"2026-12-31T05:25:08.070000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:08.070000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708070,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(12,'default','{"format":1,"run":{"id":12,"flow":"large","started_at":"2026-12-31T05:25:08.040+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[],"arrivals":{},"variables":{"rows":"7a84d64cd841cb3a4be463165ab33840","text":"03747198fd3579144ce0e605cd551836"},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.072000+00:00","attempted_at":"2026-12-31T05:25:08.072000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:08.072000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708072,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(13,'default','{"format":1,"run":{"id":13,"flow":"loop","started_at":"2026-12-31T05:25:08.042+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[["each","beacon"]],"arrivals":{},"variables":{},"loops":[{"visit":{"node":"each","visit":2,"visited_at":"2026-12-31T05:25:08.074000+00:00","attempted_at":"2026-12-31T05:25:08.074000+00:00","attempt":1,"earlier_attempts":0,"wait":"attempt","until":null},"rounds":40,"items":"7a84d64cd841cb3a4be463165ab33840","error_before":null,"round":36,"item":[{"id":35,"name":"Zo\u00eb \u5c71\u7530 35","due":35.25}],"collected":["face06da1e440d915f091ca34365d07e",[[{"id":32,"name":"Zo\u00eb \u5c71\u7530 32","due":32.25},{"id":33,"name":"Zo\u00eb \u5c71\u7530 33","due":33.25}]],[[{"id":34,"name":"Zo\u00eb \u5c71\u7530 34","due":34.25}]]],"weight":105}],"visits":39,"error":null,"pending":{"node":"ask","visit":39,"visited_at":"2026-12-31T05:25:08.075000+00:00","attempted_at":"2026-12-31T05:25:08.075000+00:00","attempt":1,"earlier_attempts":0,"wait":"decision","until":"2126-12-07T05:25:08.075000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708075,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(14,'default','{"format":1,"run":{"id":14,"flow":"branches","started_at":"2026-12-31T05:25:08.046+00:00"},"input":"6dbce7e7758cb8d71baa89d0ee4852bb","stack":[["second","run"]],"arrivals":{},"variables":{},"loops":[],"visits":3,"error":{"kind":"error","code":"division_by_zero","reason":{"code":"division_by_zero","values":{}},"data":[null],"node":"divide"},"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.077000+00:00","attempted_at":"2026-12-31T05:25:08.077000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2126-12-07T05:25:08.077000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',4952294708077,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(16,'default','{"format":1,"run":{"id":16,"flow":"steps","started_at":"2026-12-31T05:25:08.048+00:00"},"input":[{}],"stack":[["two","run"]],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null}',NULL,NULL,0,NULL,0,1,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(17,'default','{"format":1,"run":{"id":17,"flow":"quote","started_at":"2026-12-31T05:25:08.062+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.081000+00:00","attempted_at":"2026-12-31T05:25:08.081000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T06:25:08.081000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',1798698308081,NULL,0,NULL,0,0,0,NULL,8,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(18,'default','{"format":1,"run":{"id":18,"flow":"quote","started_at":"2026-12-31T05:25:08.065+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.082000+00:00","attempted_at":"2026-12-31T05:25:08.082000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T06:25:08.082000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',1798698308082,NULL,0,NULL,0,0,0,NULL,9,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(19,'default','{"format":1,"run":{"id":19,"flow":"quote","started_at":"2026-12-31T05:25:08.068+00:00"},"input":[{"symbol":"slow"}],"stack":[["no","pass"],["bug","pass"]],"arrivals":{"answer":[1,0]},"variables":{},"loops":[],"visits":3,"error":null,"pending":{"node":"nap","visit":3,"visited_at":"2026-12-31T05:25:08.083000+00:00","attempted_at":"2026-12-31T05:25:08.083000+00:00","attempt":1,"earlier_attempts":0,"wait":"time","until":"2026-12-31T06:25:08.083000+00:00"},"declared":null,"ending":null,"output":[null],"failure":null}',1798698308083,NULL,0,NULL,0,0,0,NULL,10,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(20,'default','{"format":1,"run":{"id":20,"flow":"intent","started_at":"2026-12-31T05:25:08.085+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T05:25:08.086000+00:00","attempted_at":"2026-12-31T05:25:08.086000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}',1798694738086,'67b95b1d4e84abced333c1899cddf43c',1,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(21,'default','{"format":1,"run":{"id":21,"flow":"safe intent","started_at":"2026-12-31T05:25:08.089+00:00"},"input":[{}],"stack":[],"arrivals":{},"variables":{},"loops":[],"visits":2,"error":null,"pending":{"node":"echo","visit":2,"visited_at":"2026-12-31T05:25:08.089000+00:00","attempted_at":"2026-12-31T05:25:08.089000+00:00","attempt":1,"earlier_attempts":0,"wait":"effect","until":null},"declared":null,"ending":null,"output":[null],"failure":null}',1798694738089,'e4386da6064831dae45be99a83d49815',1,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "waits" VALUES(22,'default','{"format":1,"run":{"id":22,"flow":"steps","started_at":"2026-12-31T05:25:08.091+00:00"},"input":[{}],"stack":[["start","run"]],"arrivals":{},"variables":{},"loops":[],"visits":0,"error":null,"pending":null,"declared":null,"ending":null,"output":[null],"failure":null}',1798694708091,NULL,0,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL,0);
CREATE INDEX ix_approvals_status_id ON approvals (status, id);
CREATE INDEX ix_notices_dismissed_id ON notices (dismissed, id);
CREATE INDEX ix_triggers_type ON triggers (type);
CREATE INDEX ix_publications_live_name ON publications (live, name);
CREATE INDEX ix_runs_status_id ON runs (status, id);
CREATE INDEX ix_runs_version ON runs (version);
CREATE INDEX ix_runs_flow_id ON runs (flow, id);
CREATE INDEX ix_waits_expires_at ON waits (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX ix_waits_lane_in_line_run ON waits (lane, in_line, run) WHERE lane IS NOT NULL;
CREATE INDEX ix_waits_pool_wake_at ON waits (pool, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_waits_root_wake_at ON waits (root, wake_at) WHERE root IS NOT NULL;
CREATE INDEX ix_calls_caller_visit ON calls (caller, visit);
CREATE INDEX ix_ledger_run_id ON ledger (run, id);
CREATE INDEX ix_failed_events_run ON failed_events (run);
CREATE INDEX ix_failed_events_status_id ON failed_events (status, id);
CREATE INDEX ix_hook_keys_run ON hook_keys (run);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('audit',19);
INSERT INTO "sqlite_sequence" VALUES('flow_versions',17);
INSERT INTO "sqlite_sequence" VALUES('runs',22);
INSERT INTO "sqlite_sequence" VALUES('ledger',73);
INSERT INTO "sqlite_sequence" VALUES('failed_events',2);
INSERT INTO "sqlite_sequence" VALUES('approvals',2);
COMMIT;
