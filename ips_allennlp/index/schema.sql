-- Format 1 of an index. docs/indexes.md describes each column.
-- Token positions count from 0 in a sentence, characters from 0 in a document, and ends are exclusive.

CREATE TABLE about (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    -- Of its bytes and the settings. It is null until all of the file is in the index.
    hash TEXT
);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    key TEXT,
    hash TEXT,
    name TEXT,
    model TEXT,
    fields TEXT,
    UNIQUE (file_id, key)
);

CREATE TABLE sentences (
    -- An id is never used again, so a stale link leads nowhere and not to another text.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    start_char INTEGER,
    end_char INTEGER,
    language TEXT,
    block TEXT,
    block_start INTEGER,
    clause TEXT,
    page INTEGER,
    speaker TEXT,
    date TEXT,
    title TEXT,
    parse TEXT NOT NULL
);
CREATE INDEX sentences_by_document ON sentences (document_id);

CREATE TABLE entities (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT,
    type TEXT,
    is_named INTEGER NOT NULL,
    is_aliased INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    PRIMARY KEY (document_id, number)
) WITHOUT ROWID;
CREATE INDEX entities_by_name ON entities (name) WHERE is_named;

-- Each word of each form of a name, by which a question finds the entity.
CREATE TABLE names (
    word TEXT NOT NULL,
    form TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (word, form, name)
) WITHOUT ROWID;

CREATE TABLE mentions (
    sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    document_id INTEGER NOT NULL,
    entity INTEGER NOT NULL,
    text TEXT NOT NULL,
    confidence REAL NOT NULL,
    is_group INTEGER NOT NULL,
    is_dropped INTEGER NOT NULL,
    head INTEGER NOT NULL,
    start_token INTEGER NOT NULL,
    end_token INTEGER NOT NULL,
    start_char INTEGER,
    end_char INTEGER
);
CREATE INDEX mentions_by_sentence ON mentions (sentence_id);
CREATE INDEX mentions_by_entity ON mentions (document_id, entity, sentence_id);

CREATE TABLE propositions (
    id INTEGER PRIMARY KEY,
    sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    text TEXT NOT NULL,
    lemma TEXT NOT NULL,
    sense TEXT,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    source TEXT,
    condition TEXT,
    negated INTEGER NOT NULL,
    modal TEXT,
    date TEXT,
    amount NUMERIC,
    unit TEXT,
    confidence REAL NOT NULL,
    subject TEXT,
    relation TEXT,
    object TEXT,
    head INTEGER NOT NULL,
    start_char INTEGER,
    end_char INTEGER
);
CREATE INDEX propositions_by_sentence ON propositions (sentence_id);
CREATE INDEX propositions_by_sense ON propositions (sense, sentence_id);
CREATE INDEX propositions_by_lemma ON propositions (lemma, sentence_id);
CREATE INDEX propositions_by_status ON propositions (status, sentence_id) WHERE status != 'fact';

CREATE TABLE arguments (
    proposition_id INTEGER NOT NULL REFERENCES propositions ON DELETE CASCADE,
    role TEXT NOT NULL,
    text TEXT NOT NULL,
    lemma TEXT,
    entity INTEGER,
    confidence REAL NOT NULL,
    head INTEGER NOT NULL,
    start_token INTEGER NOT NULL,
    end_token INTEGER NOT NULL,
    start_char INTEGER,
    end_char INTEGER
);
CREATE INDEX arguments_by_proposition ON arguments (proposition_id);
CREATE INDEX arguments_by_lemma ON arguments (lemma, proposition_id) WHERE lemma IS NOT NULL;

CREATE TABLE typed_values (
    sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    number NUMERIC,
    date TEXT,
    unit TEXT,
    upper NUMERIC,
    bound TEXT,
    start_token INTEGER NOT NULL,
    end_token INTEGER NOT NULL,
    start_char INTEGER,
    end_char INTEGER
);
CREATE INDEX values_by_sentence ON typed_values (sentence_id);
CREATE INDEX values_by_kind ON typed_values (kind, sentence_id);
