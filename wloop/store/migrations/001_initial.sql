-- A table holds one dataclass of wloop.core, a column to each field. JSON columns hold its nested values.

CREATE TABLE watch (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL,
    is_trial INTEGER NOT NULL,
    pull_request JSON TEXT NOT NULL,
    read_at TEXT NOT NULL,
    seen JSON TEXT NOT NULL,
    state TEXT NOT NULL,
    to_team INTEGER NOT NULL,
    follows JSON TEXT NOT NULL,
    started_by_person INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    attached JSON TEXT,
    near TEXT,
    checkout TEXT,
    revision JSON TEXT,
    reviewed JSON TEXT,
    stance JSON TEXT,
    workspace JSON TEXT,
    kept TEXT NOT NULL,
    guidance TEXT NOT NULL,
    problem JSON TEXT,
    is_gone INTEGER NOT NULL,
    rest TEXT NOT NULL,
    rest_since TEXT NOT NULL,
    is_approved INTEGER NOT NULL
);

CREATE TABLE round (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    triggers JSON TEXT NOT NULL,
    by_person INTEGER NOT NULL,
    guidance TEXT NOT NULL,
    due_at TEXT,
    restarts INTEGER NOT NULL,
    started_at TEXT,
    ended_at TEXT,
    revision JSON TEXT,
    conversation JSON TEXT NOT NULL,
    draft JSON TEXT,
    fixing JSON TEXT,
    receipt JSON TEXT NOT NULL,
    problem JSON TEXT,
    outcome TEXT NOT NULL,
    report TEXT NOT NULL
);
CREATE INDEX round_by_watch ON round (watch_id);
CREATE UNIQUE INDEX one_active_round ON round (watch_id) WHERE state = 'active';
CREATE UNIQUE INDEX one_planned_round ON round (watch_id, kind) WHERE state = 'planned';

CREATE TABLE turn (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    round_id INTEGER NOT NULL REFERENCES round DEFERRABLE INITIALLY DEFERRED,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    scope JSON TEXT NOT NULL,
    folder TEXT NOT NULL,
    agent JSON TEXT NOT NULL,
    label TEXT NOT NULL,
    served JSON TEXT NOT NULL,
    awaits_record INTEGER NOT NULL,
    message TEXT NOT NULL,
    session TEXT,
    model TEXT NOT NULL,
    process JSON TEXT,
    reminded INTEGER NOT NULL,
    interruptions INTEGER NOT NULL,
    not_before TEXT,
    record JSON TEXT,
    summary TEXT NOT NULL,
    problem JSON TEXT,
    usage JSON TEXT NOT NULL,
    session_usage JSON TEXT NOT NULL,
    started_at TEXT,
    ended_at TEXT
);
CREATE INDEX turn_by_watch ON turn (watch_id);

CREATE TABLE question (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    round_id INTEGER NOT NULL REFERENCES round DEFERRABLE INITIALLY DEFERRED,
    turn_id INTEGER REFERENCES turn DEFERRABLE INITIALLY DEFERRED,
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    options JSON TEXT NOT NULL,
    recommend TEXT,
    state TEXT NOT NULL,
    answer TEXT NOT NULL,
    chosen TEXT
);
CREATE INDEX question_by_watch ON question (watch_id);

CREATE TABLE finding (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    number INTEGER NOT NULL,
    round_id INTEGER NOT NULL REFERENCES round DEFERRABLE INITIALLY DEFERRED,
    status TEXT NOT NULL,
    severity TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    head TEXT NOT NULL,
    path TEXT,
    line INTEGER,
    start_line INTEGER,
    side TEXT NOT NULL,
    suggestion TEXT,
    anchor TEXT NOT NULL,
    marker TEXT NOT NULL,
    first_severity TEXT,
    first_title TEXT,
    excerpt JSON TEXT,
    is_of_loop INTEGER NOT NULL,
    note TEXT NOT NULL,
    UNIQUE (watch_id, number)
);

CREATE TABLE write (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    round_id INTEGER NOT NULL REFERENCES round DEFERRABLE INITIALLY DEFERRED,
    kind TEXT NOT NULL,
    marker TEXT NOT NULL,
    body TEXT NOT NULL,
    thread TEXT,
    logins JSON TEXT NOT NULL,
    state TEXT NOT NULL,
    tried INTEGER NOT NULL
);
CREATE INDEX write_by_watch ON write (watch_id);

CREATE TABLE instructions (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    turn_id INTEGER NOT NULL UNIQUE REFERENCES turn DEFERRABLE INITIALLY DEFERRED,
    text TEXT NOT NULL
);

CREATE TABLE step (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    turn_id INTEGER NOT NULL REFERENCES turn DEFERRABLE INITIALLY DEFERRED,
    kind TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX step_by_watch ON step (watch_id);

CREATE TABLE note (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    text TEXT NOT NULL,
    round_id INTEGER,
    intake_id INTEGER
);
CREATE INDEX note_by_watch ON note (watch_id);
CREATE INDEX note_by_intake ON note (intake_id) WHERE intake_id IS NOT NULL;

CREATE TABLE intake (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    request JSON TEXT NOT NULL,
    state TEXT NOT NULL,
    round_id INTEGER,
    problem JSON TEXT
);

CREATE TABLE controls (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    paused INTEGER NOT NULL,
    limit_reached JSON TEXT NOT NULL,
    limit_near JSON TEXT NOT NULL
);
