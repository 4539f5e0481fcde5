-- Where an entry leaves its match, so that the match's row need not be written with it.
ALTER TABLE entries ADD COLUMN turn BIGINT, ADD COLUMN deadline BIGINT;
