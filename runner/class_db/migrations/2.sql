-- What each version has earned, so that the best one counts.

ALTER TABLE versions ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN pending_points INTEGER NOT NULL DEFAULT 0;
-- A hash of the cases and rungs that it was judged by, a space, and a hash of the pass marks.
ALTER TABLE versions ADD COLUMN judged_under TEXT NOT NULL DEFAULT '';
