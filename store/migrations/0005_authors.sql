-- +goose Up
-- An entry names the member who made it, and not only their seat.
ALTER TABLE entries ADD COLUMN member INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET member = seats.member FROM seats WHERE seats.game = entries.game AND seats.seat = entries.seat AND seats.member != 0;

-- A substitution was a notice. It begins with the stand-in of the seat, which is U+E000 and up.
UPDATE entries SET kind = 'handover', member = -1, seat = unicode(notes ->> '$[0].text') - 0xE000
WHERE kind = 'notice' AND notes LIKE '[{"text":"_ takes over a seat as a substitute."}]';
CREATE INDEX entries_handover ON entries (member, game) WHERE kind = 'handover';

-- Who left is in the log if an admin replaced them in a game or its match, or an organiser in an event.
-- If they lost the seat by silence, and only they did, we may still remember writing to them that it was their move.
UPDATE entries AS h SET member = coalesce(
    (SELECT a.about ->> h.seat FROM games g
        JOIN games ruled ON ruled.number = g.number OR g.series > 0 AND ruled.series = g.series
        JOIN acts a ON a.game = ruled.number AND a.at = h.at
        WHERE g.number = h.game AND a.text LIKE '%substitute%' AND instr(a.text, char(0xE000 + h.seat)) ORDER BY a.id LIMIT 1),
    (SELECT coalesce(max(iif(a.about ->> 0 = s.member, a.about ->> 1, NULL)), iif(count(*) = 1, max(a.about ->> 1), NULL)) FROM games g
        JOIN seats s ON s.game = g.number AND s.seat = h.seat
        JOIN acts a ON a.event = g.event AND a.game = 0 AND a.at = h.at AND a.about != '' AND json_array_length(a.about) = 2
        WHERE g.number = h.game AND g.event > 0),
    (SELECT iif(count(DISTINCT m.id) = 1, max(m.id), NULL) FROM tokens t
        JOIN members m ON m.address = t.address
        JOIN json_each(nullif(t.shown, '')) shown ON shown.value ->> 'g' = h.game AND shown.value ->> 'o'
        WHERE t.issued <= h.at AND m.id NOT IN (SELECT member FROM seats WHERE game = h.game)
        AND (SELECT count(*) FROM entries WHERE game = h.game AND kind = 'handover') = 1),
    -1)
WHERE kind = 'handover';

UPDATE entries AS e SET member = (
    SELECT h.member FROM entries h WHERE h.game = e.game AND h.number > e.number AND h.kind = 'handover' AND h.seat = e.seat ORDER BY h.number LIMIT 1)
WHERE kind != 'handover' AND game IN (SELECT game FROM entries WHERE kind = 'handover')
    AND EXISTS (SELECT 1 FROM entries h WHERE h.game = e.game AND h.number > e.number AND h.kind = 'handover' AND h.seat = e.seat);

-- Those who were forgotten after losing their seat had left their chat behind.
UPDATE entries SET typed = '', notes = '' WHERE kind = 'chat' AND game IN (SELECT game FROM entries WHERE kind = 'handover')
    AND member IN (SELECT id FROM members WHERE standing = 'forgotten');

-- A game whose row is behind its entries is mended when it is next loaded. This has the next tick do so.
UPDATE seats SET wake = 1 WHERE game IN (SELECT number FROM games g WHERE entries < (SELECT max(number) FROM entries WHERE game = g.number));
