from benchmarks.profile import shares_of_work

PUBLISHER = "thread (1);_attempt (bot/ui/table/publisher.py:2)"
DRAWING = f"{PUBLISHER};illustrated (bot/ui/table/message.py:3);draw (bot/ui/pictures/table.py:4)"


def test_each_sample_counts_once_for_its_most_particular_work():
    stacks = f"{DRAWING} 4\n{DRAWING};encode (bot/ui/pictures/png.py:5) 3\n{PUBLISHER} 2\nrun 1\n"
    assert shares_of_work(stacks) == {
        "Drawing pictures": 0.4,
        "Encoding pictures": 0.3,
        "The rest of Holecard": 0.2,
        "The gateway, responses and the event loop": 0.1,
    }
