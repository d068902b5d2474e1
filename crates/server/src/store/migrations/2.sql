-- An offer's id is the revision that made it.
ALTER TABLE games ADD COLUMN draw_offer_id INTEGER;
ALTER TABLE games ADD COLUMN takeback_offer_id INTEGER;
ALTER TABLE games ADD COLUMN rematch_offer_id INTEGER;
UPDATE games SET
    draw_offer_id = iif(draw_offer IS NULL, NULL, revision),
    takeback_offer_id = iif(takeback_offer IS NULL, NULL, revision),
    rematch_offer_id = iif(rematch_offer IS NULL, NULL, revision)
WHERE coalesce(draw_offer, takeback_offer, rematch_offer) IS NOT NULL;

-- Whose turn in the engine's queue this is. It is kept only while the engine owes that turn.
ALTER TABLE games ADD COLUMN engine_owes TEXT;

-- The engine's Elo, where it does not play at its level, and the last change in it, where it adapts.
ALTER TABLE games ADD COLUMN engine_elo INTEGER;
ALTER TABLE games ADD COLUMN engine_step INTEGER;

-- A hash of a record as it was imported, by which a second import knows it.
ALTER TABLE entries ADD COLUMN imported_as BLOB;

-- `own_tags` no longer stands for all of a game's tags, so it names with a null those that were removed.
WITH tags (name) AS (VALUES ('Date'), ('White'), ('Black'), ('TimeControl'), ('Termination'))
UPDATE entries SET own_tags = (
    SELECT json_group_array(json(pair)) FROM (
        SELECT value AS pair FROM json_each(own_tags)
        UNION ALL
        SELECT json_array(name, NULL) FROM tags, games
        WHERE games.id = entries.id
            AND lower(name) NOT IN (SELECT lower(value ->> 0) FROM json_each(own_tags))
            AND CASE name
                WHEN 'White' THEN coalesce(white_name, white_level) IS NOT NULL
                WHEN 'Black' THEN coalesce(black_name, black_level) IS NOT NULL
                WHEN 'TimeControl' THEN time_control IS NOT NULL
                WHEN 'Termination' THEN verdict IN ('white-flagged', 'black-flagged', 'aborted')
                ELSE TRUE
            END
    )
)
WHERE own_tags IS NOT NULL;
