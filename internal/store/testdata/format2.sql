-- Rows as format 2 stores them, with a match in mid-rescue. Never edit these to suit newer code.
INSERT INTO communities VALUES ('discord:1', 1, 1803902400000);
INSERT INTO last_deals VALUES ('discord:1', 'general', 3, 'friday');
INSERT INTO people VALUES ('discord:1', 'ana', 'Ana', 2, 1, 9, 4, 3, 2);
INSERT INTO scores VALUES ('discord:1', 'ana', 'all', 2, 1, 38);
INSERT INTO endings VALUES ('discord:1', 2, 13, 5);
INSERT INTO matches VALUES ('m', 'discord:1', 'general', '{
  "match": {"starter": "ana", "deals": 5, "pace": "quick", "deal": 1, "phase": "rescue", "step": 3, "revision": 7,
    "entered": "2027-03-01T11:59:50Z", "shown": "2027-03-01T11:59:51Z",
    "players": [{"id": "ana", "name": "Ana", "calls": 1}], "answers": [{"player": "ana", "value": 7}], "expected": ["ana"],
    "table": {"deal": 1, "seed": "c", "seats": ["ana"], "calls": [{"player": "ana", "value": 0}]},
    "endings": [{"seats": 1, "left": 13}]},
  "screen": {"copy": 1, "copies": 1, "step": 3, "revision": 7,
    "handle": {"place": {"community": {"platform": "discord", "id": "1"}, "channel": "general"}, "message": "9",
      "tickets": [{"secret": "s", "expires": "2027-03-01T12:10:00Z", "uses": 4}]}}
}', 1, 1, 1803902436000);
