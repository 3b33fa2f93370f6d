CREATE TABLE alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE answers (
    player character varying NOT NULL,
    at double precision NOT NULL,
    topic character varying NOT NULL,
    correct boolean NOT NULL
);
CREATE TABLE attempts (
    deal character varying NOT NULL,
    player character varying NOT NULL,
    table_id character varying NOT NULL,
    target character varying NOT NULL
);
CREATE TABLE events (
    table_id character varying NOT NULL,
    number integer NOT NULL,
    kind character varying NOT NULL,
    at double precision NOT NULL,
    seat integer NOT NULL,
    data json NOT NULL
);
CREATE TABLE finished (
    table_id character varying NOT NULL,
    seat integer NOT NULL,
    player character varying NOT NULL,
    turn integer,
    since double precision NOT NULL,
    claimed_at double precision DEFAULT '0'::double precision NOT NULL,
    review_id character varying,
    summary json,
    mistakes json
);
CREATE TABLE heartbeat (
    at double precision NOT NULL
);
CREATE TABLE hidden_rivals (
    player character varying NOT NULL,
    rival character varying NOT NULL
);
CREATE TABLE outbox (
    subscription character varying NOT NULL,
    table_id character varying NOT NULL,
    key character varying NOT NULL,
    due_at double precision,
    failures integer NOT NULL
);
CREATE TABLE players (
    id character varying NOT NULL,
    token_hash character varying NOT NULL,
    name character varying NOT NULL,
    choices json NOT NULL,
    unplayed_since double precision
);
CREATE TABLE proposals (
    id character varying NOT NULL,
    sender character varying NOT NULL,
    receiver character varying NOT NULL,
    at double precision NOT NULL,
    kind character varying NOT NULL,
    title character varying NOT NULL,
    sides json NOT NULL
);
CREATE TABLE push_keys (
    id integer NOT NULL,
    private character varying NOT NULL,
    public character varying NOT NULL,
    for_browsers character varying NOT NULL
);
CREATE TABLE results (
    id character varying NOT NULL,
    player character varying NOT NULL,
    rival character varying NOT NULL,
    kind character varying NOT NULL,
    at double precision NOT NULL,
    title character varying NOT NULL,
    wins integer NOT NULL,
    score integer NOT NULL,
    made integer NOT NULL,
    sets integer NOT NULL,
    bags integer NOT NULL,
    rival_wins integer NOT NULL,
    rival_score integer NOT NULL,
    rival_made integer NOT NULL,
    rival_sets integer NOT NULL,
    rival_bags integer NOT NULL
);
CREATE TABLE review_queue (
    review_id character varying NOT NULL,
    number integer NOT NULL
);
CREATE TABLE reviewed_hands (
    review_id character varying NOT NULL,
    number integer NOT NULL,
    decisions json NOT NULL
);
CREATE TABLE reviews (
    id character varying NOT NULL,
    record json NOT NULL,
    hands integer NOT NULL,
    claimed_at double precision DEFAULT '0'::double precision NOT NULL,
    unopened boolean DEFAULT false NOT NULL
);
CREATE TABLE rule_sets (
    player character varying NOT NULL,
    key character varying NOT NULL,
    name character varying NOT NULL,
    rules json NOT NULL
);
CREATE TABLE shared_deals (
    id character varying NOT NULL,
    day integer,
    owner character varying,
    setup json NOT NULL,
    untried_since double precision
);
CREATE TABLE students (
    player character varying NOT NULL,
    state json NOT NULL,
    version integer NOT NULL
);
CREATE TABLE subscriptions (
    id character varying NOT NULL,
    player character varying NOT NULL,
    endpoint character varying NOT NULL,
    p256dh character varying NOT NULL,
    auth character varying NOT NULL,
    added_at double precision NOT NULL,
    not_before double precision NOT NULL
);
CREATE TABLE tables (
    id character varying NOT NULL,
    status character varying NOT NULL,
    title character varying NOT NULL,
    host character varying,
    guest character varying,
    bot character varying,
    host_name character varying NOT NULL,
    guest_name character varying NOT NULL,
    host_score integer NOT NULL,
    guest_score integer NOT NULL,
    hands integer NOT NULL,
    turn integer,
    winner integer,
    events integer NOT NULL,
    changed_at double precision NOT NULL,
    due_at double precision,
    retry boolean DEFAULT false NOT NULL,
    host_may_end_at double precision,
    guest_may_end_at double precision,
    walked_out integer,
    unplayed_since double precision,
    challenger character varying,
    invited character varying,
    runs_out_at double precision,
    reminded boolean DEFAULT false NOT NULL,
    both_to_move boolean DEFAULT false NOT NULL,
    notify_at double precision,
    host_helped boolean DEFAULT false NOT NULL,
    guest_helped boolean DEFAULT false NOT NULL
);
CREATE TABLE targets (
    deal character varying NOT NULL,
    key character varying NOT NULL,
    record json NOT NULL,
    margin integer NOT NULL
);
CREATE TABLE uploads (
    review_id character varying NOT NULL,
    at double precision NOT NULL,
    size integer NOT NULL
);
INSERT INTO alembic_version VALUES ('0012');
INSERT INTO answers VALUES ('fe50e1b0a73c74e3', 1798000060, 'high', true);
INSERT INTO answers VALUES ('fe50e1b0a73c74e3', 1798000060, 'high', true);
INSERT INTO attempts VALUES ('day-20810', 'fe50e1b0a73c74e3', '6yua8knta4zt78', '5809cb142d83a221');
INSERT INTO events VALUES ('et865vt854em8q', 1, 'open', 1798000060, 0, '{"settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 1, "deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": true, "set_penalty": false, "blind": 6}, "clock": null, "show_discards": true, "head_start": [0, 120], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": true}, "cut": [["4S", "TC"]], "secret": "4a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e7bd5d47e", "follows": null}');
INSERT INTO events VALUES ('et865vt854em8q', 2, 'sit', 1798000060, 0, '{"name": "N\u00f6rth \u2660", "player": "fe50e1b0a73c74e3", "newcomer": true}');
INSERT INTO events VALUES ('et865vt854em8q', 3, 'sit', 1798000060, 1, '{"name": "Book", "bot": "book"}');
INSERT INTO events VALUES ('et865vt854em8q', 4, 'value', 1798000060, 0, '{"value": "0000000000000000000000000000000000000000000000000000000000000000"}');
INSERT INTO events VALUES ('et865vt854em8q', 5, 'deal', 1798000060, 0, '{"stock": "9D 3S 3D 4D JD TH TS 6S QS KD 9C TD KC LJ 7D 8H 4C 3H 3C 4H 4S KH 6C QD TC QH 8S JH 8D 2S 6H 7S 9S 5S AD 2D 5C 7C JC 7H 9H JS 5D AS QC 6D 5H AH KS 8C AC BJ", "secret": "446fcec2a3d811736110e5781bcccea696762e6116c6e9c92d99bf358c2e0718"}');
INSERT INTO events VALUES ('et865vt854em8q', 6, 'move', 1798000060, 0, '{"action": "blind"}');
INSERT INTO events VALUES ('et865vt854em8q', 7, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 8, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 9, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 10, 'move', 1798000060, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 11, 'move', 1798000060, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 12, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 13, 'move', 1798000060, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 14, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 15, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 16, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 17, 'move', 1798000060, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 18, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 19, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 20, 'move', 1798000060, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 21, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 22, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 23, 'move', 1798000060, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 24, 'move', 1798000060, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 25, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 26, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 27, 'move', 1798000060, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 28, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 29, 'move', 1798000060, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 30, 'move', 1798000060, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('et865vt854em8q', 31, 'move', 1798000060, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 32, 'move', 1798000060, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('et865vt854em8q', 33, 'move', 1798000060, 1, '{"action": "5"}');
INSERT INTO events VALUES ('et865vt854em8q', 34, 'move', 1798000060, 1, '{"action": "KC"}');
INSERT INTO events VALUES ('et865vt854em8q', 35, 'move', 1798000060, 0, '{"action": "AC"}');
INSERT INTO events VALUES ('et865vt854em8q', 36, 'move', 1798000060, 0, '{"action": "AH"}');
INSERT INTO events VALUES ('et865vt854em8q', 37, 'move', 1798000060, 1, '{"action": "3H"}');
INSERT INTO events VALUES ('et865vt854em8q', 38, 'answer', 1798000060, 0, '{"topic": "high", "right": true}');
INSERT INTO events VALUES ('et865vt854em8q', 39, 'move', 1798000060, 0, '{"action": "AD"}');
INSERT INTO events VALUES ('et865vt854em8q', 40, 'move', 1798000060, 1, '{"action": "3S"}');
INSERT INTO events VALUES ('et865vt854em8q', 41, 'move', 1798000060, 1, '{"action": "QH"}');
INSERT INTO events VALUES ('et865vt854em8q', 42, 'move', 1798000060, 0, '{"action": "4H"}');
INSERT INTO events VALUES ('et865vt854em8q', 43, 'move', 1798000060, 1, '{"action": "QC"}');
INSERT INTO events VALUES ('et865vt854em8q', 44, 'move', 1798000060, 0, '{"action": "7S"}');
INSERT INTO events VALUES ('et865vt854em8q', 45, 'answer', 1798000060, 0, '{"topic": "high", "right": true}');
INSERT INTO events VALUES ('et865vt854em8q', 46, 'move', 1798000060, 0, '{"action": "4D"}');
INSERT INTO events VALUES ('et865vt854em8q', 47, 'move', 1798000060, 1, '{"action": "4S"}');
INSERT INTO events VALUES ('et865vt854em8q', 48, 'move', 1798000060, 1, '{"action": "7C"}');
INSERT INTO events VALUES ('et865vt854em8q', 49, 'move', 1798000060, 0, '{"action": "8S"}');
INSERT INTO events VALUES ('et865vt854em8q', 50, 'move', 1798000060, 0, '{"action": "TD"}');
INSERT INTO events VALUES ('et865vt854em8q', 51, 'move', 1798000060, 1, '{"action": "9S"}');
INSERT INTO events VALUES ('et865vt854em8q', 52, 'move', 1798000060, 1, '{"action": "TH"}');
INSERT INTO events VALUES ('et865vt854em8q', 53, 'move', 1798000060, 0, '{"action": "7H"}');
INSERT INTO events VALUES ('et865vt854em8q', 54, 'move', 1798000060, 1, '{"action": "JS"}');
INSERT INTO events VALUES ('et865vt854em8q', 55, 'move', 1798000060, 0, '{"action": "AS"}');
INSERT INTO events VALUES ('et865vt854em8q', 56, 'move', 1798000060, 0, '{"action": "QD"}');
INSERT INTO events VALUES ('et865vt854em8q', 57, 'move', 1798000060, 1, '{"action": "QS"}');
INSERT INTO events VALUES ('et865vt854em8q', 58, 'move', 1798000060, 1, '{"action": "KS"}');
INSERT INTO events VALUES ('et865vt854em8q', 59, 'move', 1798000060, 0, '{"action": "TS"}');
INSERT INTO events VALUES ('et865vt854em8q', 60, 'move', 1798000060, 1, '{"action": "2S"}');
INSERT INTO events VALUES ('et865vt854em8q', 61, 'move', 1798000060, 0, '{"action": "8H"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 1, 'open', 1798000120, 0, '{"settings": {"rules": {"scoring": "hands", "target": 300, "best_of": 1, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50, "deck": "jokers"}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": true, "tracker": false, "practice": false}, "cut": [["JS", "8D"]], "secret": "a8c74107e66cb0e4b2b3f4d58d82ca6386d2c96e760e819b85c924c3597164c4", "follows": null}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 2, 'sit', 1798000120, 0, '{"name": "N\u00f6rth \u2660", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 3, 'sit', 1798000120, 1, '{"name": "South", "player": "5c78040fa3a4cc54", "newcomer": true}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 4, 'value', 1798000120, 0, '{"value": "0000000000000000000000000000000000000000000000000000000000000000"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 5, 'value', 1798000120, 1, '{"value": "1111111111111111111111111111111111111111111111111111111111111111"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 6, 'deal', 1798000120, 0, '{"stock": "AS 5C 6D AH 5D KC 4C AD 6S BJ 3D 5S 6H 3H 9S TH JD 9D 8D 3C 7C 8S JH QH QC 4D AC 4H LJ KS 7H 2S 8H TD JS 9C 6C TC 7S QS 7D 5H 9H 4S KH 2D JC TS 8C QD KD 3S", "secret": "a6058a00581a22b22de50472433d2e44fed8b6b8357e44cd3129903ac1d45597"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 7, 'hint', 1798000120, 1, '{}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 8, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 9, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 10, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 11, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 12, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 13, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 14, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 15, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 16, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 17, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 18, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 19, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 20, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 21, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 22, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 23, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 24, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 25, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 26, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 27, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 28, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 29, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 30, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 31, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 32, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 33, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 34, 'move', 1798000120, 0, '{"action": "QD"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 35, 'move', 1798000120, 1, '{"action": "KD"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 36, 'move', 1798000120, 1, '{"action": "AD"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 37, 'move', 1798000120, 0, '{"action": "9D"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 38, 'move', 1798000120, 1, '{"action": "AH"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 39, 'move', 1798000120, 0, '{"action": "3H"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 40, 'move', 1798000120, 1, '{"action": "AC"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 41, 'move', 1798000120, 0, '{"action": "TC"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 42, 'move', 1798000120, 1, '{"action": "QH"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 43, 'move', 1798000120, 0, '{"action": "KH"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 44, 'move', 1798000120, 0, '{"action": "TD"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 45, 'move', 1798000120, 1, '{"action": "2S"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 46, 'move', 1798000120, 1, '{"action": "3C"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 47, 'move', 1798000120, 0, '{"action": "QC"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 48, 'move', 1798000120, 0, '{"action": "KC"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 49, 'move', 1798000120, 1, '{"action": "4S"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 50, 'move', 1798000120, 1, '{"action": "5S"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 51, 'move', 1798000120, 0, '{"action": "6S"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 52, 'move', 1798000120, 0, '{"action": "5H"}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 53, 'move', 1798000120, 1, '{"action": "7S"}');
INSERT INTO events VALUES ('9w3hswfnv9tngd', 1, 'open', 1798000120, 0, '{"settings": {"rules": {"scoring": "hands", "target": 300, "best_of": 1, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50, "deck": "jokers"}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": true, "tracker": false, "practice": false}, "cut": [["AH", "JC"]], "secret": "1f8f2b1a39f3c3e693114351dcbed407e3e6b605b99e8306dda748a61e029a8a", "follows": ["qjfrx7efyjjbwg", "5c78040fa3a4cc54"]}');
INSERT INTO events VALUES ('9w3hswfnv9tngd', 2, 'sit', 1798000120, 0, '{"name": "N\u00f6rth \u2660", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('qjfrx7efyjjbwg', 54, 'rematch', 1798000120, 0, '{"table": "9w3hswfnv9tngd"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 1, 'open', 1798000120, 0, '{"settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 2}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": false}, "cut": [["4D", "9S"]], "secret": "bac48a6a9e826bd6f0a890ea47ca738eb48c14ec53676da43f9e9919878d972f", "follows": null}');
INSERT INTO events VALUES ('6yua8knta4zt78', 2, 'sit', 1798000120, 0, '{"name": "N\u00f6rth \u2660", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('6yua8knta4zt78', 3, 'sit', 1798000120, 1, '{"name": "Expert", "bot": "expert"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 4, 'given', 1798000120, 0, '{"deal": "day-20810", "day": 20810, "stocks": ["3D QS JD KS 6D TH 8S 7S 9S 3C QH 2D AS 9C TC 8D TD 6S 6H 9H AH 8C 4C 2H 3S JC 9D AC 4S KC 5S 7C QC TS KH 8H 5H 3H KD AD 7H 4H 7D 2C 2S QD JS 6C 5D 5C 4D JH", "AC 7H QS KS TS 2D 7S TC 5D 3D 7D QH 3S TH 2S 8H AD 6C 8C 9D JC 8D 8S 5S KD JS QD 9S 9C 7C TD 9H 4S KC 6H 2H 4C JD 6D JH 3H 4D 5H KH 4H AH 5C AS 6S 3C 2C QC"], "seed": 151958233889132, "target": "5809cb142d83a221"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 5, 'value', 1798000120, 0, '{"value": "0000000000000000000000000000000000000000000000000000000000000000"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 6, 'deal', 1798000120, 0, '{"stock": "3D QS JD KS 6D TH 8S 7S 9S 3C QH 2D AS 9C TC 8D TD 6S 6H 9H AH 8C 4C 2H 3S JC 9D AC 4S KC 5S 7C QC TS KH 8H 5H 3H KD AD 7H 4H 7D 2C 2S QD JS 6C 5D 5C 4D JH", "secret": "9a451da1305317feed6740b9bd7425dcb03de04bf0a4f21e0adc3ebef6822b55", "preset": true}');
INSERT INTO events VALUES ('6yua8knta4zt78', 7, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 8, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 9, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 10, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 11, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 12, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 13, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 14, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 15, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 16, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 17, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 18, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 19, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 20, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 21, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 22, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 23, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 24, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 25, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 26, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 27, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 28, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 29, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 30, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 31, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 32, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 33, 'move', 1798000120, 1, '{"action": "3"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 34, 'move', 1798000120, 0, '{"action": "6"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 35, 'move', 1798000120, 1, '{"action": "5C"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 36, 'move', 1798000120, 0, '{"action": "AC"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 37, 'move', 1798000120, 0, '{"action": "KD"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 38, 'move', 1798000120, 1, '{"action": "2S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 39, 'move', 1798000120, 1, '{"action": "AS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 40, 'move', 1798000120, 0, '{"action": "5S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 41, 'move', 1798000120, 1, '{"action": "AH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 42, 'move', 1798000120, 0, '{"action": "2H"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 43, 'move', 1798000120, 1, '{"action": "9S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 44, 'move', 1798000120, 0, '{"action": "JS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 45, 'move', 1798000120, 0, '{"action": "KH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 46, 'move', 1798000120, 1, '{"action": "5H"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 47, 'move', 1798000120, 0, '{"action": "JH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 48, 'move', 1798000120, 1, '{"action": "7H"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 49, 'move', 1798000120, 0, '{"action": "2D"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 50, 'move', 1798000120, 1, '{"action": "3S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 51, 'move', 1798000120, 1, '{"action": "TS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 52, 'move', 1798000120, 0, '{"action": "KS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 53, 'move', 1798000120, 0, '{"action": "8D"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 54, 'move', 1798000120, 1, '{"action": "4S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 55, 'move', 1798000120, 1, '{"action": "QS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 56, 'move', 1798000120, 0, '{"action": "8S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 57, 'move', 1798000120, 1, '{"action": "TH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 58, 'move', 1798000120, 0, '{"action": "9H"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 59, 'move', 1798000120, 1, '{"action": "6S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 60, 'move', 1798000120, 0, '{"action": "2C"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 61, 'deal', 1798000120, 0, '{"stock": "AC 7H QS KS TS 2D 7S TC 5D 3D 7D QH 3S TH 2S 8H AD 6C 8C 9D JC 8D 8S 5S KD JS QD 9S 9C 7C TD 9H 4S KC 6H 2H 4C JD 6D JH 3H 4D 5H KH 4H AH 5C AS 6S 3C 2C QC", "secret": "d46d44e5a833b3b84e0f27f9f7a910b6b6683480fc91baefae179bf759340f6c", "preset": true}');
INSERT INTO events VALUES ('6yua8knta4zt78', 62, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 63, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 64, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 65, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 66, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 67, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 68, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 69, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 70, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 71, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 72, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 73, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 74, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 75, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 76, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 77, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 78, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 79, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 80, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 81, 'move', 1798000120, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 82, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 83, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 84, 'move', 1798000120, 0, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 85, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 86, 'move', 1798000120, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 87, 'move', 1798000120, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 88, 'move', 1798000120, 0, '{"action": "4"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 89, 'move', 1798000120, 1, '{"action": "4"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 90, 'move', 1798000120, 0, '{"action": "AH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 91, 'move', 1798000120, 1, '{"action": "2H"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 92, 'move', 1798000120, 0, '{"action": "AC"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 93, 'move', 1798000120, 1, '{"action": "QC"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 94, 'move', 1798000120, 0, '{"action": "AD"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 95, 'move', 1798000120, 1, '{"action": "6D"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 96, 'move', 1798000120, 0, '{"action": "KD"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 97, 'move', 1798000120, 1, '{"action": "9D"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 98, 'move', 1798000120, 0, '{"action": "3D"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 99, 'move', 1798000120, 1, '{"action": "TD"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 100, 'move', 1798000120, 1, '{"action": "QD"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 101, 'move', 1798000120, 0, '{"action": "JD"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 102, 'move', 1798000120, 1, '{"action": "QH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 103, 'move', 1798000120, 0, '{"action": "8D"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 104, 'move', 1798000120, 1, '{"action": "KH"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 105, 'move', 1798000120, 0, '{"action": "7C"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 106, 'move', 1798000120, 1, '{"action": "2S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 107, 'move', 1798000120, 0, '{"action": "TS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 108, 'move', 1798000120, 0, '{"action": "3S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 109, 'move', 1798000120, 1, '{"action": "7S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 110, 'move', 1798000120, 1, '{"action": "8S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 111, 'move', 1798000120, 0, '{"action": "6S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 112, 'move', 1798000120, 1, '{"action": "AS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 113, 'move', 1798000120, 0, '{"action": "4S"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 114, 'move', 1798000120, 1, '{"action": "QS"}');
INSERT INTO events VALUES ('6yua8knta4zt78', 115, 'move', 1798000120, 0, '{"action": "4D"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 1, 'open', 1798000180, 0, '{"settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 50}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": false, "warnings": true}, "cut": [["7C", "TD"]], "secret": "0d387dd45ce301e94a2599abf5fd99301d8fa94d13abbe48a1ae6b96681c34f9", "follows": null}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 2, 'sit', 1798000180, 0, '{"name": "N\u00f6rth \u2660", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 3, 'sit', 1798000180, 1, '{"name": "Novice", "bot": "novice"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 4, 'value', 1798000180, 0, '{"value": "0000000000000000000000000000000000000000000000000000000000000000"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 5, 'deal', 1798000180, 0, '{"stock": "JC 5C 9C 8H 4S 2D 7D 4H 5H 2H TS 3S 3D JD TC 4D 6D 9S 5D AH TH 2S AS 7C 3C 9H KH KC 6H 7H 4C QS 5S AD 2C 8D 7S QD JH 6S 3H JS 9D 8C TD QH QC AC KS 6C 8S KD", "secret": "c424eae11631d67fdf64a0d8a5b4dff0c5475a81bcd2b26419dac896481471da"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 6, 'move', 1798000180, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 7, 'move', 1798000180, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 8, 'move', 1798000180, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 9, 'move', 1798000180, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('qqxvx7p4y9dbem', 10, 'move', 1798000180, 1, '{"action": "refuse"}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 1, 'open', 1798000240, 0, '{"settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 50}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": false}, "cut": [["TC", "8C"]], "secret": "bc27f07ae334243ecc2165be58af22ccbd6c7f67757b106aafa12caa98364a2c", "follows": null}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 2, 'sit', 1798000240, 0, '{"name": "Left", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 3, 'sit', 1798000240, 1, '{"name": "Right", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 4, 'value', 1798000240, 0, '{"value": "0000000000000000000000000000000000000000000000000000000000000000"}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 5, 'deal', 1798000240, 0, '{"stock": "3S KD 8S AD 6D TC 7S 5S 9H QD TS 7C 4C JD AC 6S 4D 2H 9C 6H 8C 4S KS 8H KH 8D 3H QS KC 7D 9S 2D 5D JH JC 2C AS 2S 5H 9D 3D 6C TH QH JS 5C QC 3C 7H TD 4H AH", "secret": "d1d3fb5d4f137e8cd7b9fae1a77afab3d84b9dc66b1aabac50b0fbbc8f89ec5f"}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 6, 'take', 1798000240, 0, '{}');
INSERT INTO events VALUES ('fsnq3ks2xyv2vw', 7, 'move', 1798000240, 0, '{"action": "keep"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 1, 'open', 1798000300, 0, '{"settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 50}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": false, "days": 1}, "cut": [["AD", "4D"]], "secret": "16ca5f700608eca9153d28821562a11be30348c7a421e82944385c857e1007d7", "follows": null}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 2, 'sit', 1798000300, 0, '{"name": "N\u00f6rth \u2660", "player": "fe50e1b0a73c74e3", "newcomer": false}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 3, 'sit', 1798000300, 1, '{"name": "South", "player": "5c78040fa3a4cc54", "newcomer": false}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 4, 'value', 1798000300, 0, '{"value": "0000000000000000000000000000000000000000000000000000000000000000"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 5, 'value', 1798000300, 1, '{"value": "1111111111111111111111111111111111111111111111111111111111111111"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 6, 'deal', 1798000300, 0, '{"stock": "AS KD KC 8H 3H 9D 2H 5S 9H 5C 6S 6C AC KS 7C 7S 7H TD TC 3S AD JD JS 6H TS 5H 2S 2C JC AH KH 3C QH QD 8S 6D QS 2D 9S 9C 8C JH QC 4H TH 4D 4S 7D 3D 4C 5D 8D", "secret": "b95dac64d892da5efc8d5c7d438a96bb86399207685d2578acfb210bd6c8fb4e"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 7, 'draw_ahead', 1798000300, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 8, 'draw_ahead', 1798000300, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 9, 'draw_ahead', 1798000300, 1, '{"action": "keep"}');
INSERT INTO events VALUES ('2g9fpggrfw4ww2', 10, 'remind', 1798043500, 0, '{}');
INSERT INTO finished VALUES ('et865vt854em8q', 0, 'fe50e1b0a73c74e3', NULL, 1798000060, 0, 'cfcbef6978836d67799c61ea', '{"form": "duel", "parts": {"draw": [0.0, 2.3745673737941693], "bid": [0.0, 0.48594063073392674], "play": [0.0001, 0.06023768165204192]}, "bids": 0, "overbid": 0, "luck": -0.1623, "habits": {}}', NULL);
INSERT INTO finished VALUES ('qjfrx7efyjjbwg', 0, 'fe50e1b0a73c74e3', NULL, 1798000120, 0, '0184f8f3d93586122403ee70', '{"form": "honeymoon", "parts": {"draw": [0.0096, 11.322522514824964], "bid": [0.0, 0.0], "play": [0.0, 1.5589961650317292]}, "bids": 0, "overbid": 0, "luck": -0.7719999999999999, "habits": {"keeping_honours": [1, 0.0096, [[0.0096, 1, 13, "Kept Q\u2663"]]]}}', NULL);
INSERT INTO finished VALUES ('qjfrx7efyjjbwg', 1, '5c78040fa3a4cc54', NULL, 1798000120, 0, '0184f8f3d93586122403ee70', '{"form": "honeymoon", "parts": {"draw": [0.0, 12.20550457233165], "bid": [0.0, 0.0], "play": [0.014656005447840674, 0.7260696794091921]}, "bids": 0, "overbid": 0, "luck": 0.6445999999999998, "habits": {}}', NULL);
INSERT INTO heartbeat VALUES (1798043600);
INSERT INTO players VALUES ('fe50e1b0a73c74e3', '8fcac3e77992f345a4d516fc1fe4f7f752af3e7b4890e9a2bb66fbb6d695691b', 'Nörth ♠', '{"form": "duel", "bot": "book", "name_0": "", "name_1": "", "duel.deck": "joker-deuce", "duel.break_spades": "true", "duel.see_discard": "true", "duel.min_bid": "1", "duel.nil": "100", "duel.blind": "6", "duel.target": "300", "duel.ten_for_200": "false", "duel.set_penalty": "true", "duel.bag_limit": "10", "duel.bag_penalty": "100", "duel.nil_bags": "true", "duel.floor": "", "duel.hand_limit": "50", "duel.clock": "15", "duel.show_discards": "", "duel.my_start": "0", "duel.their_start": "0", "duel.hints": "false", "duel.tracker": "false", "duel.practice": "false", "duel.warnings": "false", "honeymoon.deck": "standard", "honeymoon.break_spades": "false", "honeymoon.see_discard": "true", "honeymoon.best_of": "3", "honeymoon.clock": "0", "honeymoon.show_discards": "", "honeymoon.my_start": "0", "honeymoon.their_start": "0", "honeymoon.hints": "false", "honeymoon.tracker": "false", "honeymoon.practice": "false", "honeymoon.warnings": "false"}', NULL);
INSERT INTO players VALUES ('5c78040fa3a4cc54', 'b39279ee6024597e7f82f302fda7437fa95cbcb4ec86eea4e0c6918197e3fc25', 'South', '{}', 1798000000);
INSERT INTO proposals VALUES ('27b55e29998c481265255af2', '5c78040fa3a4cc54', 'fe50e1b0a73c74e3', 1798000120, 'paper', '', '[[10, 0, 0, 0, 0], [12, 0, 0, 0, 0]]');
INSERT INTO results VALUES ('et865vt854em8q', 'fe50e1b0a73c74e3', 'book', 'table', 1798000060, 'Duel to 300, jokers', 0, -120, 0, 1, 0, 1, 173, 1, 0, 3);
INSERT INTO results VALUES ('qjfrx7efyjjbwg', 'fe50e1b0a73c74e3', '5c78040fa3a4cc54', 'table', 1798000120, 'Honeymoon, best of 1, jokers', 0, 0, 0, 0, 0, 1, 1, 0, 0, 0);
INSERT INTO results VALUES ('qjfrx7efyjjbwg', '5c78040fa3a4cc54', 'fe50e1b0a73c74e3', 'table', 1798000120, 'Honeymoon, best of 1, jokers', 1, 1, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO results VALUES ('27b55e29998c481265255af2', '5c78040fa3a4cc54', 'fe50e1b0a73c74e3', 'paper', 0, '', 9, 0, 0, 0, 0, 12, 0, 0, 0, 0);
INSERT INTO results VALUES ('27b55e29998c481265255af2', 'fe50e1b0a73c74e3', '5c78040fa3a4cc54', 'paper', 0, '', 12, 0, 0, 0, 0, 9, 0, 0, 0, 0);
INSERT INTO reviewed_hands VALUES ('cfcbef6978836d67799c61ea', 1, '[{"hand": 1, "move": 1, "seat": 0, "situation": "before the draw", "action": "blind", "best": "blind", "loss": 0.0, "mistake": false, "worth": {"blind": 0.1148, "pass": 0.0802}, "reason": "You are 120 behind, and a blind 6 wins or loses 120. You make 6 about 71% of the time. You lose the match in this hand about 89% of the time."}, {"hand": 1, "move": 2, "seat": 1, "situation": "offered 9\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.9541, "keep": 0.9403}, "reason": "5 higher diamonds are still out. Refusing brings one of 51 unseen cards, and spades, aces and kings are 22 of them."}, {"hand": 1, "move": 3, "seat": 0, "situation": "offered 3\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.1077, "keep": 0.0821}, "reason": "11 higher diamonds are still out. Refusing brings one of 51 unseen cards, and spades, aces and kings are 22 of them."}, {"hand": 1, "move": 4, "seat": 1, "situation": "offered J\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.97, "keep": 0.9616}, "reason": "3 higher diamonds are still out. Refusing brings one of 49 unseen cards, and spades, aces and kings are 21 of them."}, {"hand": 1, "move": 5, "seat": 0, "situation": "offered 10\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.0959, "refuse": 0.0787}, "reason": "Any spade can trump, and you have none."}, {"hand": 1, "move": 6, "seat": 1, "situation": "offered Q\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.9644, "refuse": 0.9444}, "reason": "Any spade can trump, and this makes 2."}, {"hand": 1, "move": 7, "seat": 0, "situation": "offered 9\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.0705, "keep": 0.0571}, "reason": "5 higher clubs are still out. Refusing brings one of 47 unseen cards, and spades, aces and kings are 20 of them."}, {"hand": 1, "move": 8, "seat": 1, "situation": "offered K\u2663", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.9652, "refuse": 0.9611}, "reason": "1 higher club is still out. But refusing is a gamble: 27 of the 45 unseen cards are side cards below a king."}, {"hand": 1, "move": 9, "seat": 0, "situation": "offered 7\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.047, "keep": 0.0389}, "reason": "6 higher diamonds are still out. Refusing brings one of 45 unseen cards, and spades, aces and kings are 20 of them."}, {"hand": 1, "move": 10, "seat": 1, "situation": "offered 4\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.9731, "keep": 0.9607}, "reason": "9 higher clubs are still out. Refusing brings one of 43 unseen cards, and spades, aces and kings are 17 of them."}, {"hand": 1, "move": 11, "seat": 0, "situation": "offered 3\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.034, "keep": 0.0218}, "reason": "10 higher clubs are still out. Refusing brings one of 43 unseen cards, and spades, aces and kings are 20 of them."}, {"hand": 1, "move": 12, "seat": 1, "situation": "offered 4\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.9661, "refuse": 0.9639}, "reason": "Any spade can trump, and this makes 3."}, {"hand": 1, "move": 13, "seat": 0, "situation": "offered 6\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.0172, "keep": 0.0107}, "reason": "7 higher clubs are still out. Refusing brings one of 41 unseen cards, and spades, aces and kings are 20 of them."}, {"hand": 1, "move": 14, "seat": 1, "situation": "offered 10\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.9723, "keep": 0.9655}, "reason": "3 higher clubs are still out. Refusing brings one of 39 unseen cards, and spades, aces and kings are 15 of them."}, {"hand": 1, "move": 15, "seat": 0, "situation": "offered 8\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.018, "refuse": 0.0163}, "reason": "Any spade can trump, and this makes 2."}, {"hand": 1, "move": 16, "seat": 1, "situation": "offered 8\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.9534, "keep": 0.9343}, "reason": "3 higher diamonds are still out. Refusing brings one of 37 unseen cards, and spades, aces and kings are 15 of them."}, {"hand": 1, "move": 17, "seat": 0, "situation": "offered 6\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.0146, "keep": 0.0101}, "reason": "6 higher hearts are still out. Refusing brings one of 37 unseen cards, and spades, aces and kings are 19 of them."}, {"hand": 1, "move": 18, "seat": 1, "situation": "offered 9\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.9904, "refuse": 0.9866}, "reason": "Any spade can trump, and this makes 5."}, {"hand": 1, "move": 19, "seat": 0, "situation": "offered A\u2666", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.0151, "refuse": 0.0115}, "reason": "No diamond beats the ace of diamonds."}, {"hand": 1, "move": 20, "seat": 1, "situation": "offered 5\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.9872, "keep": 0.9792}, "reason": "7 higher clubs are still out. Refusing brings one of 33 unseen cards, and spades, aces and kings are 12 of them."}, {"hand": 1, "move": 21, "seat": 0, "situation": "offered J\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.0144, "keep": 0.0087}, "reason": "You hold no clubs, and if it stays that way you can trump them."}, {"hand": 1, "move": 22, "seat": 1, "situation": "offered 9\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.9815, "keep": 0.9803}, "reason": "2 higher hearts are still out. Refusing brings one of 31 unseen cards, and spades, aces and kings are 12 of them."}, {"hand": 1, "move": 23, "seat": 0, "situation": "offered 5\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.0067, "keep": 0.0043}, "reason": "5 higher diamonds are still out. Refusing brings one of 31 unseen cards, and spades, aces and kings are 16 of them."}, {"hand": 1, "move": 24, "seat": 1, "situation": "offered Q\u2663", "action": "keep", "best": "refuse", "loss": 0.0007, "mistake": false, "worth": {"refuse": 0.9826, "keep": 0.982}, "reason": "1 higher club is still out. Refusing brings one of 29 unseen cards, and spades, aces and kings are 11 of them."}, {"hand": 1, "move": 25, "seat": 0, "situation": "offered 5\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.0125, "keep": 0.0081}, "reason": "5 higher hearts are still out. Refusing brings one of 29 unseen cards, and spades, aces and kings are 15 of them."}, {"hand": 1, "move": 26, "seat": 1, "situation": "offered K\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.9889, "refuse": 0.9809}, "reason": "Any spade can trump, and this makes 7."}, {"hand": 1, "move": 27, "seat": 0, "situation": "offered A\u2663", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.0131, "refuse": 0.0107}, "reason": "No club beats the ace of clubs."}, {"hand": 1, "move": 28, "seat": 1, "situation": "bidding", "action": "5", "best": "4", "loss": 0.0469, "mistake": true, "worth": {"4": 0.999, "5": 0.9521, "6": 0.6044, "0": 0.3336, "7": 0.2921, "8": 0.2921, "9": 0.2921, "10": 0.2921, "11": 0.2921, "12": 0.2921, "13": 0.2921}, "reason": "You make 4 over 99% of the time. You win the match if you take at least 4 tricks, which happens over 99% of the time. A bid of 5 would be set about 5% of the time, and its extra points do not pay for that."}, {"hand": 1, "move": 29, "seat": 1, "situation": "leading", "action": "KC", "best": "7C", "loss": 0.0, "mistake": false, "worth": {"7C": 0.999, "TH": 0.999, "KC": 0.999, "QC": 0.999, "QH": 0.9938, "3H": 0.9844}, "reason": "They can beat the 7 of clubs about 92% of the time. Leading it keeps your king for later. To win the match in this hand, take at least 5 of the 13 tricks left, which happens over 99% of the time."}, {"hand": 1, "move": 31, "seat": 0, "situation": "leading", "action": "AH", "best": "AD", "loss": 0.0, "mistake": false, "worth": {"AD": 0.0011, "AH": 0.001, "QD": 0.001, "8H": 0.001, "4H": 0.001, "7H": 0.001, "4D": 0.001, "TD": 0.001}, "reason": "No diamond beats the ace of diamonds. To win the match in this hand, take at least 8 of the 12 tricks left, which happens under 1% of the time."}, {"hand": 1, "move": 32, "seat": 1, "situation": "on A\u2665", "action": "3H", "best": "3H", "loss": 0.0, "mistake": false, "worth": {"3H": 0.999, "TH": 0.999, "QH": 0.9859}, "reason": "You cannot win this trick, so give it your cheapest card."}, {"hand": 1, "move": 33, "seat": 0, "situation": "leading", "action": "AD", "best": "4H", "loss": 0.0001, "mistake": false, "worth": {"4H": 0.0011, "8H": 0.0011, "7H": 0.0011, "4D": 0.001, "TD": 0.001, "QD": 0.001, "AD": 0.001}, "reason": "They can beat the 4 of hearts over 99% of the time. To win the match in this hand, take at least 7 of the 11 tricks left, which happens under 1% of the time."}, {"hand": 1, "move": 34, "seat": 1, "situation": "on A\u2666", "action": "3S", "best": "3S", "loss": 0.0, "mistake": false, "worth": {"3S": 0.999, "QS": 0.999, "4S": 0.999, "2S": 0.999, "9S": 0.999, "JS": 0.999, "KS": 0.999, "TH": 0.9781, "7C": 0.9781, "QH": 0.9271, "QC": 0.797}, "reason": "The 3 of spades trumps it as cheaply as you can. To win the match in this hand, take at least 4 of the 10 tricks left, which happens over 99% of the time."}, {"hand": 1, "move": 35, "seat": 1, "situation": "leading", "action": "QH", "best": "7C", "loss": 0.0, "mistake": false, "worth": {"7C": 0.999, "TH": 0.999, "QS": 0.999, "QH": 0.999, "2S": 0.999, "JS": 0.999, "QC": 0.999, "KS": 0.999, "4S": 0.9875, "9S": 0.9875}, "reason": "They can beat the 7 of clubs about 83% of the time. Leading it keeps your queen for later. To win the match in this hand, take at least 4 of the 10 tricks left, which happens over 99% of the time."}, {"hand": 1, "move": 36, "seat": 0, "situation": "on Q\u2665", "action": "4H", "best": "4H", "loss": 0.0, "mistake": false, "worth": {"4H": 0.001, "8H": 0.001, "7H": 0.001}, "reason": "You cannot win this trick, so give it your cheapest card."}, {"hand": 1, "move": 37, "seat": 1, "situation": "leading", "action": "QC", "best": "7C", "loss": 0.0, "mistake": false, "worth": {"7C": 0.999, "TH": 0.999, "QS": 0.999, "4S": 0.999, "2S": 0.999, "9S": 0.999, "JS": 0.999, "QC": 0.999, "KS": 0.999}, "reason": "They can beat the 7 of clubs about 83% of the time. Leading it keeps your queen for later. To win the match in this hand, take at least 3 of the 9 tricks left, which happens over 99% of the time."}, {"hand": 1, "move": 38, "seat": 0, "situation": "on Q\u2663", "action": "7S", "best": "7S", "loss": 0.0, "mistake": false, "worth": {"7S": 0.001, "4D": 0.001, "TS": 0.001, "TD": 0.001, "8H": 0.001, "QD": 0.001, "8S": 0.001, "7H": 0.001, "AS": 0.001}, "reason": "The 7 of spades trumps it as cheaply as you can. To win the match in this hand, take at least 6 of the 8 tricks left, which happens under 1% of the time."}, {"hand": 1, "move": 39, "seat": 0, "situation": "leading", "action": "4D", "best": "4D", "loss": 0.0, "mistake": false, "worth": {"4D": 0.001, "TS": 0.001, "TD": 0.001, "8H": 0.001, "QD": 0.001, "8S": 0.001, "7H": 0.001, "AS": 0.001}, "reason": "They have no diamonds left, so they must spend a trump or lose the trick. To win the match in this hand, take at least 6 of the 8 tricks left, which happens under 1% of the time."}, {"hand": 1, "move": 40, "seat": 1, "situation": "on 4\u2666", "action": "4S", "best": "4S", "loss": 0.0, "mistake": false, "worth": {"4S": 0.999, "TH": 0.999, "QS": 0.999, "2S": 0.999, "9S": 0.999, "7C": 0.999, "JS": 0.999, "KS": 0.999}, "reason": "The 4 of spades trumps it as cheaply as you can. To win the match in this hand, take at least 2 of the 7 tricks left, which happens over 99% of the time."}, {"hand": 1, "move": 41, "seat": 1, "situation": "leading", "action": "7C", "best": "7C", "loss": 0.0, "mistake": false, "worth": {"7C": 1.0, "TH": 1.0, "QS": 1.0, "2S": 1.0, "9S": 1.0, "JS": 1.0, "KS": 1.0}, "reason": "They have no clubs left, so they must spend a trump or lose the trick. Whatever they hold, you can take at least 2 of the 7 tricks left, and that wins the match."}, {"hand": 1, "move": 42, "seat": 0, "situation": "on 7\u2663", "action": "8S", "best": "7H", "loss": 0.0, "mistake": false, "worth": {"7H": 0.001, "TS": 0.001, "TD": 0.001, "8H": 0.001, "QD": 0.001, "8S": 0.001, "AS": 0.001}, "reason": "Let it go, though the 8 of spades would win it. To win the match in this hand, take every trick left, which happens under 1% of the time."}, {"hand": 1, "move": 43, "seat": 0, "situation": "leading", "action": "TD", "best": "TD", "loss": 0.0, "mistake": false, "worth": {"TD": 0.001, "TS": 0.001, "8H": 0.001, "QD": 0.001, "7H": 0.001, "AS": 0.001}, "reason": "They have no diamonds left, so they must spend a trump or lose the trick. To win the match in this hand, take at least 5 of the 6 tricks left, which happens under 1% of the time."}, {"hand": 1, "move": 44, "seat": 1, "situation": "on 10\u2666", "action": "9S", "best": "TH", "loss": 0.0, "mistake": false, "worth": {"TH": 1.0, "QS": 1.0, "2S": 1.0, "9S": 1.0, "JS": 1.0, "KS": 1.0}, "reason": "Let it go, though the 9 of spades would win it. Whatever they hold, you can take at least 2 of the 5 tricks left, and that wins the match."}, {"hand": 1, "move": 45, "seat": 1, "situation": "leading", "action": "TH", "best": "TH", "loss": 0.0, "mistake": false, "worth": {"TH": 1.0, "QS": 1.0, "2S": 1.0, "JS": 1.0, "KS": 1.0}, "reason": "The 10 of hearts is your last card of its suit, so afterwards you can trump hearts. Whatever they hold, you can take at least 1 of the 5 tricks left, and that wins the match."}, {"hand": 1, "move": 46, "seat": 0, "situation": "on 10\u2665", "action": "7H", "best": "7H", "loss": 0.0, "mistake": false, "worth": {"7H": 0.0, "8H": 0.0}, "reason": "You cannot win this trick, so give it your cheapest card."}, {"hand": 1, "move": 47, "seat": 1, "situation": "leading", "action": "JS", "best": "JS", "loss": 0.0, "mistake": false, "worth": {"JS": 1.0, "QS": 1.0, "2S": 1.0, "KS": 1.0}, "reason": "They can beat the jack of spades about 92% of the time. Leading it keeps your 2 of spades for later. The match is yours, however the other tricks go."}, {"hand": 1, "move": 48, "seat": 0, "situation": "on J\u2660", "action": "AS", "best": "AS", "loss": 0.0, "mistake": false, "worth": {"AS": 0.0, "TS": 0.0}, "reason": "The ace of spades wins it. The match is lost, however the other tricks go."}, {"hand": 1, "move": 49, "seat": 0, "situation": "leading", "action": "QD", "best": "QD", "loss": 0.0, "mistake": false, "worth": {"QD": 0.0, "TS": 0.0, "8H": 0.0}, "reason": "They have no diamonds left, so they must spend a trump or lose the trick. The match is lost, however the other tricks go."}, {"hand": 1, "move": 50, "seat": 1, "situation": "on Q\u2666", "action": "QS", "best": "QS", "loss": 0.0, "mistake": false, "worth": {"QS": 1.0, "2S": 1.0, "KS": 1.0}, "reason": "Every card that you may play wins this trick, so spend the queen of spades on it. The match is yours, however the other tricks go."}, {"hand": 1, "move": 51, "seat": 1, "situation": "leading", "action": "KS", "best": "KS", "loss": 0.0, "mistake": false, "worth": {"KS": 1.0, "2S": 1.0}, "reason": "They can beat the king of spades about 60% of the time. The match is yours, however the other tricks go."}]');
INSERT INTO reviewed_hands VALUES ('0184f8f3d93586122403ee70', 1, '[{"hand": 1, "move": 1, "seat": 0, "situation": "offered A\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.6644, "refuse": 0.4943}, "reason": "Any spade can trump, and you have none."}, {"hand": 1, "move": 2, "seat": 1, "situation": "offered 6\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.463, "keep": 0.3913}, "reason": "8 higher diamonds are still out. Refusing brings one of 51 unseen cards, and spades, aces and kings are 21 of them."}, {"hand": 1, "move": 3, "seat": 0, "situation": "offered 5\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.6995, "keep": 0.6212}, "reason": "9 higher diamonds are still out. Refusing brings one of 49 unseen cards, and spades, aces and kings are 20 of them."}, {"hand": 1, "move": 4, "seat": 1, "situation": "offered 4\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.5404, "keep": 0.4406}, "reason": "10 higher clubs are still out. Refusing brings one of 49 unseen cards, and spades, aces and kings are 20 of them."}, {"hand": 1, "move": 5, "seat": 0, "situation": "offered 6\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.7543, "refuse": 0.7101}, "reason": "Any spade can trump, and this makes 2."}, {"hand": 1, "move": 6, "seat": 1, "situation": "offered 3\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.5304, "keep": 0.4512}, "reason": "9 higher diamonds are still out. Refusing brings one of 47 unseen cards, and spades, aces and kings are 19 of them."}, {"hand": 1, "move": 7, "seat": 0, "situation": "offered 6\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.8001, "keep": 0.7253}, "reason": "8 higher hearts are still out. Refusing brings one of 45 unseen cards, and spades, aces and kings are 17 of them."}, {"hand": 1, "move": 8, "seat": 1, "situation": "offered 9\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.6813, "refuse": 0.5941}, "reason": "Any spade can trump, and this makes 2."}, {"hand": 1, "move": 9, "seat": 0, "situation": "offered J\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.6172, "keep": 0.564}, "reason": "3 higher diamonds are still out. Refusing brings one of 43 unseen cards, and spades, aces and kings are 17 of them."}, {"hand": 1, "move": 10, "seat": 1, "situation": "offered 8\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.689, "keep": 0.6258}, "reason": "5 higher diamonds are still out. Refusing brings one of 43 unseen cards, and spades, aces and kings are 17 of them."}, {"hand": 1, "move": 11, "seat": 0, "situation": "offered 7\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.5474, "keep": 0.467}, "reason": "6 higher clubs are still out. Refusing brings one of 41 unseen cards, and spades, aces and kings are 17 of them."}, {"hand": 1, "move": 12, "seat": 1, "situation": "offered J\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.5679, "keep": 0.5229}, "reason": "2 higher hearts are still out. Refusing brings one of 41 unseen cards, and spades, aces and kings are 17 of them."}, {"hand": 1, "move": 13, "seat": 0, "situation": "offered Q\u2663", "action": "keep", "best": "refuse", "loss": 0.0096, "mistake": false, "worth": {"refuse": 0.5663, "keep": 0.5567}, "reason": "1 higher club is still out. Refusing brings one of 39 unseen cards, and spades, aces and kings are 16 of them."}, {"hand": 1, "move": 14, "seat": 1, "situation": "offered A\u2663", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.5204, "refuse": 0.3953}, "reason": "No club beats the ace of clubs."}, {"hand": 1, "move": 15, "seat": 0, "situation": "offered the little joker", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.7726, "refuse": 0.539}, "reason": "The big joker is dead: you threw it away, so your little joker is high."}, {"hand": 1, "move": 16, "seat": 1, "situation": "offered 7\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.4136, "keep": 0.3321}, "reason": "3 higher hearts are still out. Refusing brings one of 37 unseen cards, and spades, aces and kings are 16 of them."}, {"hand": 1, "move": 17, "seat": 0, "situation": "offered 8\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.7907, "keep": 0.6969}, "reason": "6 higher hearts are still out. Refusing brings one of 35 unseen cards, and spades, aces and kings are 14 of them."}, {"hand": 1, "move": 18, "seat": 1, "situation": "offered J\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.6105, "refuse": 0.4705}, "reason": "Any spade can trump, and this makes 4."}, {"hand": 1, "move": 19, "seat": 0, "situation": "offered 6\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.593, "keep": 0.5128}, "reason": "5 higher clubs are still out. Refusing brings one of 33 unseen cards, and spades, aces and kings are 14 of them."}, {"hand": 1, "move": 20, "seat": 1, "situation": "offered 7\u2660", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.633, "refuse": 0.5595}, "reason": "Any spade can trump, and this makes 5."}, {"hand": 1, "move": 21, "seat": 0, "situation": "offered 7\u2666", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.496, "keep": 0.4295}, "reason": "4 higher diamonds are still out. Refusing brings one of 31 unseen cards, and spades, aces and kings are 14 of them."}, {"hand": 1, "move": 22, "seat": 1, "situation": "offered 9\u2665", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.6809, "keep": 0.631}, "reason": "1 higher heart is still out. Refusing brings one of 31 unseen cards, and spades, aces and kings are 12 of them."}, {"hand": 1, "move": 23, "seat": 0, "situation": "offered K\u2665", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.3337, "refuse": 0.2618}, "reason": "1 higher heart is still out. You have 2 cards of its suit to guard it."}, {"hand": 1, "move": 24, "seat": 1, "situation": "offered J\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.6856, "keep": 0.653}, "reason": "2 higher clubs are still out. Refusing brings one of 29 unseen cards, and spades, aces and kings are 11 of them."}, {"hand": 1, "move": 25, "seat": 0, "situation": "offered 8\u2663", "action": "refuse", "best": "refuse", "loss": 0.0, "mistake": false, "worth": {"refuse": 0.2222, "keep": 0.1527}, "reason": "3 higher clubs are still out. Refusing brings one of 27 unseen cards, and spades, aces and kings are 13 of them."}, {"hand": 1, "move": 26, "seat": 1, "situation": "offered K\u2666", "action": "keep", "best": "keep", "loss": 0.0, "mistake": false, "worth": {"keep": 0.7559, "refuse": 0.6616}, "reason": "You hold every diamond above the king of diamonds, so it is high."}, {"hand": 1, "move": 27, "seat": 0, "situation": "leading", "action": "QD", "best": "9D", "loss": 0.0, "mistake": false, "worth": {"9D": 0.1625, "TD": 0.1625, "QD": 0.1625, "KC": 0.1547, "QC": 0.1547, "TC": 0.0943, "8S": 0.0609, "6S": 0.0594, "AS": 0.0427, "LJ": 0.0427, "5H": 0.0271, "KH": 0.0271, "3H": 0.0193}, "reason": "They can beat the 9 of diamonds about 92% of the time. You need 7 of the 13 tricks left, and get there about 16% of the time."}, {"hand": 1, "move": 28, "seat": 1, "situation": "on Q\u2666", "action": "KD", "best": "KD", "loss": 0.0, "mistake": false, "worth": {"KD": 0.975, "AD": 0.975}, "reason": "Every card that you may play wins this trick, so spend the king of diamonds on it. You need 6 of the 12 tricks left, and get there about 98% of the time."}, {"hand": 1, "move": 29, "seat": 1, "situation": "leading", "action": "AD", "best": "AC", "loss": 0.0, "mistake": false, "worth": {"AC": 0.975, "AH": 0.975, "AD": 0.975, "9S": 0.9688, "3C": 0.9688, "JS": 0.9688, "TS": 0.9688, "QH": 0.9089, "7S": 0.8068, "5S": 0.7599, "2S": 0.7599, "4S": 0.7599}, "reason": "No club beats the ace of clubs. You need 6 of the 12 tricks left, and get there about 98% of the time."}, {"hand": 1, "move": 30, "seat": 0, "situation": "on A\u2666", "action": "9D", "best": "9D", "loss": 0.0, "mistake": false, "worth": {"9D": 0.0563, "TD": 0.0563}, "reason": "You cannot win this trick, so give it your cheapest card."}, {"hand": 1, "move": 31, "seat": 1, "situation": "leading", "action": "AH", "best": "AC", "loss": 0.0, "mistake": false, "worth": {"AC": 0.9813, "AH": 0.9813, "9S": 0.9813, "JS": 0.9813, "TS": 0.9813, "3C": 0.975, "QH": 0.9297, "7S": 0.8547, "5S": 0.7974, "2S": 0.7974, "4S": 0.7974}, "reason": "No club beats the ace of clubs. You need 5 of the 11 tricks left, and get there about 98% of the time."}, {"hand": 1, "move": 32, "seat": 0, "situation": "on A\u2665", "action": "3H", "best": "3H", "loss": 0.0, "mistake": false, "worth": {"3H": 0.0312, "5H": 0.025, "KH": 0.001}, "reason": "You cannot win this trick, so give it your cheapest card."}, {"hand": 1, "move": 33, "seat": 1, "situation": "leading", "action": "AC", "best": "QH", "loss": 0.0, "mistake": false, "worth": {"QH": 0.999, "AC": 0.999, "3C": 0.8854, "9S": 0.8823, "JS": 0.8823, "TS": 0.8823, "7S": 0.8281, "5S": 0.7917, "2S": 0.7917, "4S": 0.7917}, "reason": "The queen of hearts is your last card of its suit, so afterwards you can trump hearts. You need 4 of the 10 tricks left, and get there over 99% of the time."}, {"hand": 1, "move": 34, "seat": 0, "situation": "on A\u2663", "action": "TC", "best": "TC", "loss": 0.0, "mistake": false, "worth": {"TC": 0.0063, "KC": 0.0063, "QC": 0.0063}, "reason": "You cannot win this trick, so give it your cheapest card."}, {"hand": 1, "move": 35, "seat": 1, "situation": "leading", "action": "QH", "best": "3C", "loss": 0.0, "mistake": false, "worth": {"3C": 0.999, "QH": 0.999, "9S": 0.9245, "JS": 0.9245, "TS": 0.9245, "7S": 0.8932, "5S": 0.8281, "2S": 0.8281, "4S": 0.8281}, "reason": "The 3 of clubs is your last card of its suit, so afterwards you can trump clubs. You need 3 of the 9 tricks left, and get there over 99% of the time."}, {"hand": 1, "move": 36, "seat": 0, "situation": "on Q\u2665", "action": "KH", "best": "KH", "loss": 0.0, "mistake": false, "worth": {"KH": 0.025, "5H": 0.0141}, "reason": "The king of hearts wins it. You need 6 of the 8 tricks left, and get there about 2% of the time."}, {"hand": 1, "move": 37, "seat": 0, "situation": "leading", "action": "TD", "best": "TD", "loss": 0.0, "mistake": false, "worth": {"TD": 0.0188, "6S": 0.0125, "AS": 0.0125, "KC": 0.0125, "8S": 0.0125, "QC": 0.0125, "LJ": 0.0125, "5H": 0.0125}, "reason": "The jack of diamonds is dead: you threw it away, so your 10 is high. You need 6 of the 8 tricks left, and get there about 2% of the time."}, {"hand": 1, "move": 38, "seat": 1, "situation": "on 10\u2666", "action": "2S", "best": "3C", "loss": 0.0, "mistake": false, "worth": {"3C": 0.999, "5S": 0.999, "9S": 0.999, "2S": 0.999, "JS": 0.999, "7S": 0.999, "4S": 0.999, "TS": 0.999}, "reason": "Let it go, though the 2 of spades would win it. You need 3 of the 7 tricks left, and get there over 99% of the time."}, {"hand": 1, "move": 39, "seat": 1, "situation": "leading", "action": "3C", "best": "3C", "loss": 0.0, "mistake": false, "worth": {"3C": 1.0, "9S": 1.0, "JS": 1.0, "TS": 1.0, "7S": 0.8724, "5S": 0.8177, "4S": 0.8177}, "reason": "The 3 of clubs is your last card of its suit, so afterwards you can trump clubs. Whatever they hold, you can take at least 2 of the 7 tricks left, and that wins the hand."}, {"hand": 1, "move": 40, "seat": 0, "situation": "on 3\u2663", "action": "QC", "best": "QC", "loss": 0.0, "mistake": false, "worth": {"QC": 0.0063, "KC": 0.0063}, "reason": "Every card that you may play wins this trick, so spend the queen of clubs on it. You need 5 of the 6 tricks left, and get there about 1% of the time."}, {"hand": 1, "move": 41, "seat": 0, "situation": "leading", "action": "KC", "best": "KC", "loss": 0.0, "mistake": false, "worth": {"KC": 0.0188, "8S": 0.0125, "AS": 0.0125, "LJ": 0.0125, "5H": 0.0125, "6S": 0.0078}, "reason": "You have seen every club above the king of clubs, so it is high. You need 5 of the 6 tricks left, and get there about 2% of the time."}, {"hand": 1, "move": 42, "seat": 1, "situation": "on K\u2663", "action": "4S", "best": "4S", "loss": 0.0, "mistake": false, "worth": {"4S": 1.0, "5S": 1.0, "9S": 1.0, "JS": 1.0, "7S": 1.0, "TS": 1.0}, "reason": "Every card that you may play wins this trick, so spend the 4 of spades on it. Whatever they hold, you can take at least 1 of the 5 tricks left, and that wins the hand."}, {"hand": 1, "move": 43, "seat": 1, "situation": "leading", "action": "5S", "best": "9S", "loss": 0.1172, "mistake": true, "worth": {"9S": 1.0, "JS": 1.0, "TS": 1.0, "7S": 0.9667, "5S": 0.8828}, "reason": "They can beat the 9 of spades over 99% of the time. Whatever they hold, you can take at least 1 of the 5 tricks left, and that wins the hand."}, {"hand": 1, "move": 44, "seat": 0, "situation": "on 5\u2660", "action": "6S", "best": "6S", "loss": 0.0, "mistake": false, "worth": {"6S": 0.001, "AS": 0.001, "8S": 0.001, "LJ": 0.001}, "reason": "Every card that you may play wins this trick, so spend the 6 of spades on it. You need every trick left, and get there under 1% of the time."}, {"hand": 1, "move": 45, "seat": 0, "situation": "leading", "action": "5H", "best": "5H", "loss": 0.0, "mistake": false, "worth": {"5H": 0.001, "AS": 0.001, "8S": 0.001, "LJ": 0.001}, "reason": "The 5 of hearts is your last card of its suit, so afterwards you can trump hearts. You need every trick left, and get there under 1% of the time."}, {"hand": 1, "move": 46, "seat": 1, "situation": "on 5\u2665", "action": "7S", "best": "7S", "loss": 0.0, "mistake": false, "worth": {"7S": 1.0, "9S": 1.0, "JS": 1.0, "TS": 1.0}, "reason": "Every card that you may play wins this trick, so spend the 7 of spades on it. That wins the hand."}]');
INSERT INTO reviews VALUES ('cfcbef6978836d67799c61ea', '{"format": "spadille/1", "rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 1, "deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": true, "set_penalty": false, "blind": 6}, "players": ["N\u00f6rth \u2660", "Book"], "bots": [null, "book"], "first": 1, "start": {"scores": [0, 120], "bags": [0, 0]}, "hands": [{"stock": "9D 3S 3D 4D JD TH TS 6S QS KD 9C TD KC LJ 7D 8H 4C 3H 3C 4H 4S KH 6C QD TC QH 8S JH 8D 2S 6H 7S 9S 5S AD 2D 5C 7C JC 7H 9H JS 5D AS QC 6D 5H AH KS 8C AC BJ", "actions": "blind refuse refuse refuse keep keep refuse keep refuse refuse refuse keep refuse refuse keep refuse refuse keep keep refuse refuse refuse refuse keep refuse keep keep 5 KC AC AH 3H AD 3S QH 4H QC 7S 4D 4S 7C 8S TD 9S TH 7H JS AS QD QS KS TS 2S 8H"}]}', 1, 0, false);
INSERT INTO reviews VALUES ('0184f8f3d93586122403ee70', '{"format": "spadille/1", "rules": {"scoring": "hands", "target": 300, "best_of": 1, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50, "deck": "jokers"}, "players": ["N\u00f6rth \u2660", "South"], "first": 0, "hands": [{"stock": "AS 5C 6D AH 5D KC 4C AD 6S BJ 3D 5S 6H 3H 9S TH JD 9D 8D 3C 7C 8S JH QH QC 4D AC 4H LJ KS 7H 2S 8H TD JS 9C 6C TC 7S QS 7D 5H 9H 4S KH 2D JC TS 8C QD KD 3S", "actions": "keep refuse refuse refuse keep refuse refuse keep refuse refuse refuse refuse keep keep keep refuse refuse keep refuse keep refuse refuse keep refuse refuse keep QD KD AD 9D AH 3H AC TC QH KH TD 2S 3C QC KC 4S 5S 6S 5H 7S"}]}', 1, 0, true);
INSERT INTO rule_sets VALUES ('5c78040fa3a4cc54', 'sundays', 'Sundays', '{"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 50, "deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": true, "set_penalty": false, "blind": 6}');
INSERT INTO shared_deals VALUES ('0f46758a7d5b8b2f3795', NULL, 'fe50e1b0a73c74e3', '{"first": 1, "bot": "book", "stocks": ["9D 3S 3D 4D JD TH TS 6S QS KD 9C TD KC LJ 7D 8H 4C 3H 3C 4H 4S KH 6C QD TC QH 8S JH 8D 2S 6H 7S 9S 5S AD 2D 5C 7C JC 7H 9H JS 5D AS QC 6D 5H AH KS 8C AC BJ"], "seed": 178670503299462, "settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 1, "deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": true, "set_penalty": false, "blind": 6}, "clock": null, "show_discards": true, "head_start": [0, 120], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": false}}', 1798000120);
INSERT INTO shared_deals VALUES ('day-20810', 20810, NULL, '{"first": 1, "bot": "expert", "stocks": ["3D QS JD KS 6D TH 8S 7S 9S 3C QH 2D AS 9C TC 8D TD 6S 6H 9H AH 8C 4C 2H 3S JC 9D AC 4S KC 5S 7C QC TS KH 8H 5H 3H KD AD 7H 4H 7D 2C 2S QD JS 6C 5D 5C 4D JH", "AC 7H QS KS TS 2D 7S TC 5D 3D 7D QH 3S TH 2S 8H AD 6C 8C 9D JC 8D 8S 5S KD JS QD 9S 9C 7C TD 9H 4S KC 6H 2H 4C JD 6D JH 3H 4D 5H KH 4H AH 5C AS 6S 3C 2C QC"], "seed": 151958233889132, "settings": {"rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 2}, "clock": null, "show_discards": true, "head_start": [0, 0], "head_bags": [0, 0], "hints": false, "tracker": false, "practice": false}}', NULL);
INSERT INTO students VALUES ('5c78040fa3a4cc54', '{"rating": 1000, "rated": 0, "solved": 0, "streak": 0, "recent": [], "topic": "mixed", "form": "mixed", "rule_set": "standard", "step": 0, "attempt": {"puzzle": {"kind": "draw", "view": {"rules": {"scoring": "hands", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50}, "seat": 1, "first": 0, "hand_number": 1, "phase": "draw", "scores": [0, 0], "bags": [0, 0], "hand": [], "discards": [], "offer": "JC", "draws": [["keep"], []], "bids": [null, null], "plays": [], "tricks": [0, 0], "legal": ["keep", "refuse"], "blind": null}, "answers": ["refuse"], "reason": "3 higher clubs are still out. Refusing brings one of 51 unseen cards, and spades, aces and kings are 19 of them.", "worth": {"keep": 0.4215, "refuse": 0.4449}, "rating": 870, "solved_by": {"random": 0.33, "novice": 0.0, "book": 1.0, "strong": 1.0, "expert": 1.0}}, "source": "new", "moves": [], "over": false, "slip": null, "right": [], "sure_line": [], "punishment": [], "solved": null, "change": null}, "seen": [], "repeats": [{"puzzle": {"kind": "sure", "view": {"rules": {"scoring": "hands", "target": 300, "best_of": 1, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50, "deck": "jokers"}, "seat": 1, "first": 0, "hand_number": 1, "phase": "play", "scores": [0, 0], "bags": [0, 0], "hand": ["5S", "9S", "JS", "7S", "TS"], "discards": ["6D", "4C", "3D", "TH", "8D", "JH", "4H", "7H", "9C", "QS", "9H", "JC", "3S"], "offer": null, "draws": [["keep", "refuse", "keep", "refuse", "refuse", "refuse", "keep", "keep", "refuse", "refuse", "refuse", "keep", "refuse"], ["refuse", "refuse", "refuse", "keep", "refuse", "refuse", "keep", "refuse", "keep", "keep", "refuse", "refuse", "keep"]], "bids": [null, null], "plays": ["QD", "KD", "AD", "9D", "AH", "3H", "AC", "TC", "QH", "KH", "TD", "2S", "3C", "QC", "KC", "4S"], "tricks": [2, 6], "legal": ["5S", "9S", "JS", "7S", "TS"], "blind": null}, "answers": ["9S", "JS", "TS"], "reason": "They can beat the 9 of spades over 99% of the time. Whatever they hold, you can take at least 1 of the 5 tricks left, and that wins the hand.", "worth": {}, "origin": {"action": "5S", "review": "/review/0184f8f3d93586122403ee70?seat=1&hand=1&move=43"}}, "source": "match", "due": 1798000120.0, "level": 0}]}', 1);
INSERT INTO students VALUES ('fe50e1b0a73c74e3', '{"rating": 891, "rated": 1, "solved": 0, "streak": 0, "recent": [false], "topic": "mixed", "form": "mixed", "rule_set": "standard", "step": 1, "attempt": {"puzzle": {"kind": "draw", "view": {"rules": {"scoring": "hands", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50}, "seat": 1, "first": 0, "hand_number": 1, "phase": "draw", "scores": [0, 0], "bags": [0, 0], "hand": [], "discards": [], "offer": "JC", "draws": [["keep"], []], "bids": [null, null], "plays": [], "tricks": [0, 0], "legal": ["keep", "refuse"], "blind": null}, "answers": ["refuse"], "reason": "3 higher clubs are still out. Refusing brings one of 51 unseen cards, and spades, aces and kings are 19 of them.", "worth": {"keep": 0.4215, "refuse": 0.4449}, "rating": 870, "solved_by": {"random": 0.33, "novice": 0.0, "book": 1.0, "strong": 1.0, "expert": 1.0}}, "source": "new", "moves": [], "over": true, "slip": 0, "right": ["refuse"], "sure_line": [], "punishment": [], "solved": false, "change": -109}, "seen": [], "repeats": [{"puzzle": {"kind": "draw", "view": {"rules": {"scoring": "hands", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": false, "see_discard": true, "floor": null, "hand_limit": 50}, "seat": 1, "first": 0, "hand_number": 1, "phase": "draw", "scores": [0, 0], "bags": [0, 0], "hand": [], "discards": [], "offer": "JC", "draws": [["keep"], []], "bids": [null, null], "plays": [], "tricks": [0, 0], "legal": ["keep", "refuse"], "blind": null}, "answers": ["refuse"], "reason": "3 higher clubs are still out. Refusing brings one of 51 unseen cards, and spades, aces and kings are 19 of them.", "worth": {"keep": 0.4215, "refuse": 0.4449}, "rating": 870, "solved_by": {"random": 0.33, "novice": 0.0, "book": 1.0, "strong": 1.0, "expert": 1.0}}, "source": "missed", "due": 1798130000.0, "level": 0}]}', 1);
INSERT INTO subscriptions VALUES ('5ba15fff965f44afa55aa4fa4d52b94b0ba86380a161089ddca9b9d08bef9ef6', '5c78040fa3a4cc54', 'https://push.example/1', 'key', 'auth', 1798000120, 0);
INSERT INTO tables VALUES ('et865vt854em8q', 'over', 'Duel to 300, jokers', 'fe50e1b0a73c74e3', NULL, 'book', 'Nörth ♠', 'Book', -120, 173, 1, NULL, 1, 61, 1798000060, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, NULL, false, false);
INSERT INTO tables VALUES ('qjfrx7efyjjbwg', 'over', 'Honeymoon, best of 1, jokers', 'fe50e1b0a73c74e3', '5c78040fa3a4cc54', NULL, 'Nörth ♠', 'South', 0, 1, 1, NULL, 1, 54, 1798000120, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, NULL, false, true);
INSERT INTO tables VALUES ('9w3hswfnv9tngd', 'inviting', 'Honeymoon, best of 1, jokers', 'fe50e1b0a73c74e3', NULL, NULL, 'Nörth ♠', '', 0, 0, 0, NULL, NULL, 2, 1798000120, 1798604920, false, NULL, NULL, NULL, 1798000120, 'fe50e1b0a73c74e3', '5c78040fa3a4cc54', NULL, false, false, NULL, false, false);
INSERT INTO tables VALUES ('6yua8knta4zt78', 'over', 'Daily deal', 'fe50e1b0a73c74e3', NULL, 'expert', 'Nörth ♠', 'Expert', -19, 79, 2, NULL, 1, 115, 1798000120, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, NULL, false, false);
INSERT INTO tables VALUES ('qqxvx7p4y9dbem', 'playing', 'Duel to 300', 'fe50e1b0a73c74e3', NULL, 'novice', 'Nörth ♠', 'Novice', 0, 0, 0, 0, NULL, 10, 1798000180, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, NULL, true, false);
INSERT INTO tables VALUES ('fsnq3ks2xyv2vw', 'playing', 'Duel to 300', 'fe50e1b0a73c74e3', 'fe50e1b0a73c74e3', NULL, 'Left', 'Right', 0, 0, 0, 1, NULL, 7, 1798000240, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, true, NULL, false, false);
INSERT INTO tables VALUES ('2g9fpggrfw4ww2', 'playing', 'Duel to 300', 'fe50e1b0a73c74e3', '5c78040fa3a4cc54', NULL, 'Nörth ♠', 'South', 0, 0, 0, 0, NULL, 10, 1798000300, 1798086700, false, NULL, NULL, NULL, NULL, NULL, NULL, 1798086700, true, true, 1798043502, false, false);
INSERT INTO targets VALUES ('0f46758a7d5b8b2f3795', '', '{"format": "spadille/1", "rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 1, "deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": true, "set_penalty": false, "blind": 6}, "players": ["N\u00f6rth \u2660", ""], "first": 1, "start": {"scores": [0, 120], "bags": [0, 0]}, "hands": [{"stock": "9D 3S 3D 4D JD TH TS 6S QS KD 9C TD KC LJ 7D 8H 4C 3H 3C 4H 4S KH 6C QD TC QH 8S JH 8D 2S 6H 7S 9S 5S AD 2D 5C 7C JC 7H 9H JS 5D AS QC 6D 5H AH KS 8C AC BJ", "actions": "blind refuse refuse refuse keep keep refuse keep refuse refuse refuse keep refuse refuse keep refuse refuse keep keep refuse refuse refuse refuse keep refuse keep keep 5 KC AC AH 3H AD 3S QH 4H QC 7S 4D 4S 7C 8S TD 9S TH 7H JS AS QD QS KS TS 2S 8H"}]}', -293);
INSERT INTO targets VALUES ('day-20810', '5809cb142d83a221', '{"format": "spadille/1", "rules": {"scoring": "points", "target": 300, "best_of": 3, "nil": 100, "nil_bags": true, "bag_limit": 10, "bag_penalty": 100, "break_spades": true, "see_discard": true, "floor": null, "hand_limit": 2}, "players": ["Expert", "Expert"], "bots": ["expert", "expert"], "first": 1, "hands": [{"stock": "3D QS JD KS 6D TH 8S 7S 9S 3C QH 2D AS 9C TC 8D TD 6S 6H 9H AH 8C 4C 2H 3S JC 9D AC 4S KC 5S 7C QC TS KH 8H 5H 3H KD AD 7H 4H 7D 2C 2S QD JS 6C 5D 5C 4D JH", "actions": "refuse refuse refuse keep keep keep keep refuse refuse refuse keep refuse keep refuse keep keep refuse keep keep keep keep refuse keep keep refuse refuse 3 6 AH 9H 5C AC 2C 2S QS KS JH 5H QH 7H KH TH KD 3S 9S 5S AS 8S TS JS 8D 4S 6S 2H"}, {"stock": "AC 7H QS KS TS 2D 7S TC 5D 3D 7D QH 3S TH 2S 8H AD 6C 8C 9D JC 8D 8S 5S KD JS QD 9S 9C 7C TD 9H 4S KC 6H 2H 4C JD 6D JH 3H 4D 5H KH 4H AH 5C AS 6S 3C 2C QC", "actions": "keep keep keep keep refuse refuse keep keep keep refuse refuse keep keep keep refuse keep keep refuse refuse keep refuse refuse refuse refuse keep refuse 5 8 KD 6D AD 9D JD QD QH AH 8D TD KH 3S 3D 2S QC AC 4D 7S QS 4S AS 6S 2H TS 7C 8S"}]}', 157);
ALTER TABLE ONLY alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (deal, player);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_pkey PRIMARY KEY (table_id, number);
ALTER TABLE ONLY finished
    ADD CONSTRAINT finished_pkey PRIMARY KEY (table_id, seat);
ALTER TABLE ONLY hidden_rivals
    ADD CONSTRAINT hidden_rivals_pkey PRIMARY KEY (player, rival);
ALTER TABLE ONLY outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (subscription, table_id);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY push_keys
    ADD CONSTRAINT push_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id, player);
ALTER TABLE ONLY review_queue
    ADD CONSTRAINT review_queue_pkey PRIMARY KEY (review_id);
ALTER TABLE ONLY reviewed_hands
    ADD CONSTRAINT reviewed_hands_pkey PRIMARY KEY (review_id, number);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY rule_sets
    ADD CONSTRAINT rule_sets_pkey PRIMARY KEY (player, key);
ALTER TABLE ONLY shared_deals
    ADD CONSTRAINT shared_deals_day_key UNIQUE (day);
ALTER TABLE ONLY shared_deals
    ADD CONSTRAINT shared_deals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY students
    ADD CONSTRAINT students_pkey PRIMARY KEY (player);
ALTER TABLE ONLY subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY targets
    ADD CONSTRAINT targets_pkey PRIMARY KEY (deal, key);
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (review_id);
CREATE INDEX ix_answers_player ON answers USING btree (player);
CREATE INDEX ix_attempts_player ON attempts USING btree (player);
CREATE INDEX ix_attempts_table_id ON attempts USING btree (table_id);
CREATE INDEX ix_finished_player ON finished USING btree (player);
CREATE INDEX ix_finished_queue ON finished USING btree (turn, since, table_id);
CREATE INDEX ix_finished_review_id ON finished USING btree (review_id);
CREATE INDEX ix_outbox_due_at ON outbox USING btree (due_at);
CREATE INDEX ix_outbox_table_id ON outbox USING btree (table_id);
CREATE INDEX ix_players_unplayed_since ON players USING btree (unplayed_since);
CREATE INDEX ix_proposals_receiver ON proposals USING btree (receiver);
CREATE INDEX ix_proposals_sender ON proposals USING btree (sender);
CREATE INDEX ix_results_rivalry ON results USING btree (player, rival, at, wins, rival_wins);
CREATE INDEX ix_shared_deals_untried_since ON shared_deals USING btree (untried_since);
CREATE INDEX ix_subscriptions_player ON subscriptions USING btree (player);
CREATE INDEX ix_tables_challenger ON tables USING btree (challenger);
CREATE INDEX ix_tables_changed_at ON tables USING btree (changed_at);
CREATE INDEX ix_tables_due_at ON tables USING btree (due_at);
CREATE INDEX ix_tables_guest_status ON tables USING btree (guest, status, changed_at);
CREATE INDEX ix_tables_host_status ON tables USING btree (host, status, changed_at);
CREATE INDEX ix_tables_invited ON tables USING btree (invited);
CREATE INDEX ix_tables_notify_at ON tables USING btree (notify_at) WHERE (notify_at IS NOT NULL);
CREATE INDEX ix_tables_unplayed_since ON tables USING btree (unplayed_since);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_deal_fkey FOREIGN KEY (deal) REFERENCES shared_deals(id);
ALTER TABLE ONLY attempts
    ADD CONSTRAINT attempts_table_id_fkey FOREIGN KEY (table_id) REFERENCES tables(id) ON DELETE CASCADE;
ALTER TABLE ONLY events
    ADD CONSTRAINT events_table_id_fkey FOREIGN KEY (table_id) REFERENCES tables(id) ON DELETE CASCADE;
ALTER TABLE ONLY finished
    ADD CONSTRAINT finished_table_id_fkey FOREIGN KEY (table_id) REFERENCES tables(id) ON DELETE CASCADE;
ALTER TABLE ONLY outbox
    ADD CONSTRAINT outbox_subscription_fkey FOREIGN KEY (subscription) REFERENCES subscriptions(id) ON DELETE CASCADE;
ALTER TABLE ONLY outbox
    ADD CONSTRAINT outbox_table_id_fkey FOREIGN KEY (table_id) REFERENCES tables(id) ON DELETE CASCADE;
ALTER TABLE ONLY review_queue
    ADD CONSTRAINT review_queue_review_id_fkey FOREIGN KEY (review_id) REFERENCES reviews(id);
ALTER TABLE ONLY reviewed_hands
    ADD CONSTRAINT reviewed_hands_review_id_fkey FOREIGN KEY (review_id) REFERENCES reviews(id);
ALTER TABLE ONLY rule_sets
    ADD CONSTRAINT rule_sets_player_fkey FOREIGN KEY (player) REFERENCES players(id);
ALTER TABLE ONLY students
    ADD CONSTRAINT students_player_fkey FOREIGN KEY (player) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY subscriptions
    ADD CONSTRAINT subscriptions_player_fkey FOREIGN KEY (player) REFERENCES players(id) ON DELETE CASCADE;
ALTER TABLE ONLY targets
    ADD CONSTRAINT targets_deal_fkey FOREIGN KEY (deal) REFERENCES shared_deals(id) ON DELETE CASCADE;
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_review_id_fkey FOREIGN KEY (review_id) REFERENCES reviews(id);
