-- Version 1 of a class's database. A released migration never changes: the next is 2.sql.
-- Times are seconds since 1970, by the host's clock.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE students (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  email TEXT NOT NULL,
  alias TEXT NOT NULL UNIQUE,
  shows_name INTEGER NOT NULL DEFAULT 0,
  link_hash TEXT UNIQUE,  -- SHA-256 of the link's token; null once it is revoked.
  last_version INTEGER    -- What they last saved or checked of any exercise.
);

CREATE TABLE closed_labs (lab TEXT PRIMARY KEY);

CREATE TABLE texts (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);

-- Every text that a student has saved. The subject is an exercise's id, or a lab's for its notebook.
CREATE TABLE versions (
  number INTEGER PRIMARY KEY,
  student INTEGER NOT NULL REFERENCES students,
  subject TEXT NOT NULL,
  digest TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  arrived INTEGER NOT NULL,  -- When this student first sent this text.
  seen INTEGER NOT NULL,     -- When it was last saved or checked.
  state TEXT NOT NULL DEFAULT 'saved',
  verdict TEXT NOT NULL DEFAULT '',
  rung TEXT NOT NULL DEFAULT '',
  percent REAL,
  finding TEXT NOT NULL DEFAULT '',
  message TEXT NOT NULL DEFAULT '',
  line INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX versions_by_student ON versions (student, subject, number);
CREATE INDEX versions_by_time ON versions (seen);

CREATE TABLE version_files (
  version INTEGER NOT NULL REFERENCES versions,
  name TEXT NOT NULL,  -- Empty for the file itself, or a header's.
  hash TEXT NOT NULL REFERENCES texts,
  PRIMARY KEY (version, name)
);

-- The version that counts for a grade.
CREATE TABLE counted (
  student INTEGER NOT NULL REFERENCES students,
  subject TEXT NOT NULL,
  version INTEGER NOT NULL REFERENCES versions,
  PRIMARY KEY (student, subject)
);

-- What a worker answered, so that identical files are measured once. Any row may be deleted.
CREATE TABLE answers (key TEXT NOT NULL, gpu TEXT NOT NULL, reply TEXT NOT NULL, UNIQUE (key, gpu));

-- The leaderboard. A speed that is not shown yet waits to be measured again.
CREATE TABLE speeds (
  version INTEGER NOT NULL REFERENCES versions,
  gpu TEXT NOT NULL,
  standard TEXT NOT NULL,
  student INTEGER NOT NULL REFERENCES students,
  exercise TEXT NOT NULL,
  baseline TEXT NOT NULL,
  percent REAL NOT NULL,
  ms REAL NOT NULL,
  is_shown INTEGER NOT NULL,
  PRIMARY KEY (gpu, exercise, standard, version)
);
