-- Where an entry leaves its match, so that the match's row need not be written with it.
ALTER TABLE entries ADD COLUMN turn INTEGER;
ALTER TABLE entries ADD COLUMN deadline INTEGER;

DROP TRIGGER append;
CREATE TRIGGER append INSTEAD OF INSERT ON appends BEGIN
    INSERT INTO entries
    SELECT NEW.match_key, NEW.seq, NEW.seat, NEW.action, NEW.at, NEW.clocks, NEW.turn, NEW.deadline
    FROM matches WHERE key = NEW.match_key AND epoch = NEW.epoch;
    SELECT RAISE(ABORT, 'the match has another owner') WHERE changes() = 0;
    UPDATE matches
    SET seq = NEW.seq, turn = NEW.turn, bot_turn = NEW.bot_turn, deadline = NEW.deadline,
        updated_at = NEW.at, version = version + NEW.seq - seq
    WHERE key = NEW.match_key AND (
        bot_turn = NEW.bot_turn AND deadline BETWEEN NEW.at AND NEW.deadline AND (SELECT format_needed FROM service) > 1
    ) IS NOT TRUE;
END;
