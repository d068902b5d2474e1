-- An offer's id is the revision that made it.
ALTER TABLE games ADD COLUMN draw_offer_id INTEGER;
ALTER TABLE games ADD COLUMN takeback_offer_id INTEGER;
ALTER TABLE games ADD COLUMN rematch_offer_id INTEGER;
UPDATE games SET
    draw_offer_id = iif(draw_offer IS NULL, NULL, revision),
    takeback_offer_id = iif(takeback_offer IS NULL, NULL, revision),
    rematch_offer_id = iif(rematch_offer IS NULL, NULL, revision)
WHERE coalesce(draw_offer, takeback_offer, rematch_offer) IS NOT NULL;
