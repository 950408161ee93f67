-- Rounds get a named phase, and what was read off display text or a set of flags gets a field of its own.

ALTER TABLE watch ADD COLUMN retired_as TEXT;
UPDATE watch SET retired_as = lower(rest) WHERE rest IN ('Closed', 'Merged');
UPDATE watch SET workspace = json_set(workspace, '$.purpose', CASE
    WHEN json_extract(workspace, '$.name') LIKE 'FIX %' THEN 'FIX'
    WHEN json_extract(workspace, '$.name') LIKE 'TRY %' THEN 'TRY'
    ELSE 'REVIEW' END
) WHERE json_valid(workspace);

ALTER TABLE note ADD COLUMN starts_turn INTEGER;
UPDATE note SET starts_turn = CAST(substr(text, 24) AS INTEGER) WHERE text GLOB 'The agent started turn *';

-- A finding that is read back from the forge has no round.
CREATE TABLE new_finding (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    number INTEGER NOT NULL,
    round_id INTEGER REFERENCES round DEFERRABLE INITIALLY DEFERRED,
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
    in_fix_loop INTEGER NOT NULL,
    note TEXT NOT NULL,
    UNIQUE (watch_id, number)
);
INSERT INTO new_finding SELECT * FROM finding;
DROP TABLE finding;
ALTER TABLE new_finding RENAME TO finding;

-- A turn's state now says whether it awaits its record. SQLite before 3.35 cannot drop a column.
UPDATE turn SET state = CASE
    WHEN NOT awaits_record THEN 'recorded' WHEN process IS NULL THEN 'queued' ELSE 'running' END
WHERE state IN ('queued', 'running');
CREATE TABLE new_turn (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    round_id INTEGER REFERENCES round DEFERRABLE INITIALLY DEFERRED,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    scope JSON TEXT NOT NULL,
    folder TEXT NOT NULL,
    agent JSON TEXT NOT NULL,
    label TEXT NOT NULL,
    served JSON TEXT NOT NULL,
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
    charges JSON TEXT NOT NULL,
    session_usage JSON TEXT NOT NULL,
    started_at TEXT,
    ended_at TEXT
);
INSERT INTO new_turn SELECT
    id, watch_id, created_at, round_id, kind, state, scope, folder, agent, label, served, message, session, model,
    process, reminded, interruptions, not_before, record, summary, problem,
    CASE WHEN json_valid(usage) THEN json_array(json_object('at', coalesce(started_at, created_at), 'usage', json(usage)))
    ELSE '[]' END,
    session_usage, started_at, ended_at
FROM turn;
DROP TABLE turn;
ALTER TABLE new_turn RENAME TO turn;
CREATE INDEX turn_by_watch ON turn (watch_id);

ALTER TABLE round RENAME COLUMN fixing TO loop;
ALTER TABLE round ADD COLUMN phase TEXT NOT NULL DEFAULT 'starting';
ALTER TABLE round ADD COLUMN ended_by_closing INTEGER NOT NULL DEFAULT 0;
UPDATE round SET ended_by_closing = 1 WHERE outcome = 'Closed';

-- Reviews and trials
UPDATE round SET phase = CASE
    WHEN json_extract(draft, '$.is_published') THEN 'published'
    WHEN EXISTS (
        SELECT 1 FROM turn
        WHERE turn.watch_id = round.watch_id AND round_id = round.id AND state IN ('queued', 'running', 'failed')
    ) THEN 'reading'
    WHEN draft IS NOT NULL OR EXISTS (SELECT 1 FROM turn WHERE turn.watch_id = round.watch_id AND round_id = round.id)
    THEN 'deciding'
    ELSE 'starting' END,
    draft = json_remove(json_set(draft, '$.paths', json(json_extract(draft, '$.risky'))), '$.is_published', '$.risky')
WHERE kind IN ('review', 'trial') AND (draft IS NULL OR json_valid(draft));

UPDATE watch SET reviewed = json_remove(json_set(reviewed, '$.paths', json(json_extract(reviewed, '$.risky'))), '$.risky')
WHERE json_valid(reviewed);

-- Fix loops
UPDATE round SET phase = CASE
    WHEN json_extract(loop, '$.has_replied') THEN 'answered'
    WHEN json_extract(loop, '$.folder') = '' THEN
        CASE WHEN json_extract(loop, '$.is_gathered') THEN 'gathered' ELSE 'starting' END
    WHEN json_array_length(loop, '$.turns') THEN (
        SELECT CASE WHEN kind = 'criteria' THEN 'stating' WHEN kind IN ('fix', 'address') THEN 'fixing' ELSE 'reading' END
        FROM turn WHERE id = json_extract(loop, '$.turns[0]')
    )
    WHEN json_type(loop, '$.work') = 'null' THEN 'assessing'
    WHEN json_extract(loop, '$.work.commit') != '' THEN 'landing'
    WHEN json_extract(loop, '$.work.summary') = '' THEN 'to-fix'
    ELSE 'checking' END
WHERE json_valid(loop);

-- A loop that had halted was about to park. While one ran, its outcome named its next step.
UPDATE round SET
    problem = json_object(
        'cause', json_extract(loop, '$.halt'),
        'fix', '`wloop retry` lets the loop carry on, and `wloop discard` ends it. Its commits stay.'
    ),
    outcome = json_extract(loop, '$.halt'),
    loop = json_set(loop, '$.is_parked', json('true'))
WHERE state = 'active' AND json_valid(loop) AND json_extract(loop, '$.halt') != ''
    AND NOT json_extract(loop, '$.is_parked');
UPDATE round SET outcome = '' WHERE state = 'active' AND json_valid(loop) AND NOT json_extract(loop, '$.is_parked');

UPDATE round SET loop = json_set(
    json_remove(
        loop, '$.asking', '$.adopts', '$.halt', '$.is_parked', '$.is_stopped', '$.is_gathered', '$.has_replied',
        '$.criteria', '$.proposal', '$.criteria_status'
    ),
    '$.interruption', json(CASE
        WHEN json_extract(loop, '$.is_parked') THEN json_object(
            'kind', 'parked', 'ran_out', json_extract(loop, '$.halt') = '' AND json_type(loop, '$.work') = 'null'
        )
        WHEN json_type(loop, '$.asking') = 'object' THEN json_set(json_extract(loop, '$.asking'), '$.kind', 'asking')
        -- The answer "stop" is heard again.
        WHEN json_extract(loop, '$.is_stopped') THEN json_object(
            'kind', 'asking', 'topic', 'stuck', 'head', '', 'question',
            (SELECT max(id) FROM question WHERE question.watch_id = round.watch_id AND round_id = round.id)
        )
        WHEN json_extract(loop, '$.adopts') THEN json_object('kind', 'adopting')
    END),
    '$.goal', json(CASE WHEN kind = 'loopfix' THEN json_object(
        'criteria', json(json_extract(loop, '$.criteria')),
        'proposal', json(json_extract(loop, '$.proposal')),
        'status', json(json_extract(loop, '$.criteria_status'))
    ) END)
) WHERE json_valid(loop);

-- A loop learned of a dismissed finding only at its next step.
-- In newer SQLite, what a subquery gives is plain text until json() marks it again.
UPDATE round SET loop = json_set(loop, '$.cases', json((
    SELECT json_group_array(json(CASE WHEN EXISTS (
        SELECT 1 FROM finding
        WHERE finding.watch_id = round.watch_id AND number = json_extract(value, '$.number') AND status = 'dismissed'
    ) THEN json_set(value, '$.standing', 'dismissed') ELSE value END))
    FROM json_each(loop, '$.cases')
))) WHERE state = 'active' AND json_valid(loop);


-- A pull request is bound to its login, and a click to the concerns that were on the screen.
ALTER TABLE watch ADD COLUMN login TEXT NOT NULL DEFAULT '';
ALTER TABLE watch ADD COLUMN recalled JSON TEXT NOT NULL DEFAULT '[]';
UPDATE watch SET login = json_extract(pull_request, '$.viewer') WHERE json_valid(pull_request);
ALTER TABLE round ADD COLUMN has_waited INTEGER NOT NULL DEFAULT 0;
UPDATE round SET has_waited = 1 WHERE id IN (SELECT round_id FROM question);
ALTER TABLE question ADD COLUMN shown JSON TEXT;
UPDATE round SET draft = json_set(draft, '$.overridden', NULL)
WHERE json_valid(draft) AND json_extract(draft, '$.is_chosen');
ALTER TABLE write ADD COLUMN item TEXT;
ALTER TABLE write ADD COLUMN in_doubt_since TEXT;


-- Experiments, and how deeply a round reads.
CREATE TABLE experiment (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    turn_id INTEGER NOT NULL REFERENCES turn DEFERRABLE INITIALLY DEFERRED,
    proof JSON TEXT NOT NULL
);
CREATE INDEX experiment_by_watch ON experiment (watch_id);
ALTER TABLE finding ADD COLUMN proof JSON TEXT;
ALTER TABLE finding ADD COLUMN rerun JSON TEXT;
ALTER TABLE round ADD COLUMN depth TEXT;
ALTER TABLE round ADD COLUMN holds_draft INTEGER NOT NULL DEFAULT 0;
ALTER TABLE round ADD COLUMN may_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turn ADD COLUMN may_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turn ADD COLUMN look TEXT NOT NULL DEFAULT 'only';
ALTER TABLE turn ADD COLUMN proven_at_first JSON TEXT NOT NULL DEFAULT '[]';

-- Backtests.
ALTER TABLE round ADD COLUMN backtest JSON TEXT;

-- What the person sends by hand belongs to no round.
CREATE TABLE new_write (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch DEFERRABLE INITIALLY DEFERRED,
    created_at TEXT NOT NULL,
    round_id INTEGER REFERENCES round DEFERRABLE INITIALLY DEFERRED,
    kind TEXT NOT NULL,
    marker TEXT NOT NULL,
    body TEXT NOT NULL,
    thread TEXT,
    logins JSON TEXT NOT NULL,
    state TEXT NOT NULL,
    tried INTEGER NOT NULL,
    item TEXT,
    in_doubt_since TEXT
);
INSERT INTO new_write SELECT * FROM write;
DROP TABLE write;
ALTER TABLE new_write RENAME TO write;
CREATE INDEX write_by_watch ON write (watch_id);
ALTER TABLE watch ADD COLUMN wording JSON TEXT NOT NULL DEFAULT '{}';
ALTER TABLE finding ADD COLUMN by_person INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turn ADD COLUMN ask JSON TEXT;
ALTER TABLE watch ADD COLUMN undo JSON TEXT;

-- A start reads only what is live, however long the history is.
ALTER TABLE watch ADD COLUMN is_cleared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turn ADD COLUMN was_attached INTEGER NOT NULL DEFAULT 0;
UPDATE turn SET was_attached = 1
WHERE watch_id IN (SELECT watch_id FROM note WHERE text = 'You attached to the session');
CREATE INDEX live_watch ON watch (is_cleared, state, retired_as);
CREATE INDEX watch_by_address ON watch (
    CASE WHEN json_valid(pull_request) THEN json_extract(pull_request, '$.address.number') END,
    CASE WHEN json_valid(pull_request) THEN json_extract(pull_request, '$.address.branch') END
);
CREATE INDEX round_by_start ON round (started_at);
CREATE INDEX turn_by_end ON turn (ended_at);
CREATE INDEX intake_by_state ON intake (state);

-- A request for a review is turned down by its id. A team's had none stored.
ALTER TABLE watch ADD COLUMN handled_requests JSON TEXT NOT NULL DEFAULT '[]';
UPDATE watch SET handled_requests = json_array(json_extract(seen, '$.request'))
WHERE rest = 'Untracked' AND json_valid(seen) AND json_type(seen, '$.request') = 'text';
UPDATE watch SET handled_requests = json_array('unnamed') WHERE to_team AND (state = 'watched' OR rest = 'Untracked');
UPDATE watch SET pull_request = json_set(pull_request, '$.team_requests', json_array('unnamed'))
WHERE to_team AND state = 'requested' AND json_valid(pull_request);

-- Gitea cannot resolve or reopen a thread, though these were stored as done.
UPDATE write SET state = 'dropped' WHERE kind IN ('resolve', 'unresolve') AND state = 'done' AND watch_id IN (
    SELECT id FROM watch WHERE CASE WHEN json_valid(pull_request) THEN
        rtrim(json_extract(pull_request, '$.url'), '0123456789') LIKE '%/pulls/' END
);
