"""The rules once more, on plain numbers, sharing no code with the engine."""

from dataclasses import dataclass

PAYS = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1)}
DOUBLES = {"any": (4, 21), "9-11": (9, 11), "10-11": (10, 11)}


@dataclass
class Box:
    """One hand. Cards are points, with 1 for an ace."""

    cards: list
    stake: int
    done: bool = False
    surrendered: bool = False


def points(card):
    rank = card.rank.value
    return 1 if rank == "A" else int(rank) if rank.isdigit() else 10


class Referee:
    def __init__(self, rules, cards, bets, together):
        self.rules, self.bets, self.together = rules, bets, together
        self.pack = map(points, cards)
        self.boxes = {seat: [Box([next(self.pack)], bets[seat])] for seat in sorted(bets)}
        self.house, self.unanswered = [], []
        self.insurance = dict.fromkeys(bets, 0)
        if rules.preset != "simple":
            self.house.append(next(self.pack))
            for [box] in self.boxes.values():
                box.cards.append(next(self.pack))
                box.done = self.natural(box.cards)
            self.house.append(next(self.pack))
        if rules.insurance and self.house[0] == 1:
            self.unanswered = sorted(bets)

    def total(self, cards):
        if self.rules.preset == "simple":
            return sum(cards) + 10 * cards.count(1)
        return sum(cards) + 10 if 1 in cards and sum(cards) <= 11 else sum(cards)

    def natural(self, cards):
        return self.rules.blackjack_pays != "none" and sorted(cards) == [1, 10]

    def acting(self):
        if self.unanswered or (self.rules.peek and self.natural(self.house)):
            return self.unanswered
        seats = [seat for seat, boxes in self.boxes.items() if not all(box.done for box in boxes)]
        return seats if self.together else seats[:1]

    def legal(self, seat, funds):
        if seat not in self.acting():
            return set()
        rules, bet, boxes = self.rules, self.bets[seat], self.boxes[seat]
        if self.unanswered:
            return {"decline", "insure"} if 2 * funds >= bet else {"decline"}
        first, *rest = next(box for box in boxes if not box.done).cards
        fresh, whole = len(rest) == 1, len(boxes) == 1
        if first == 1 and not whole:
            return {"stand", "split"} if funds >= bet else {"stand"}
        lowest, highest = DOUBLES[rules.double_on]
        allowed = {
            "double": fresh
            and lowest <= self.total([first, *rest]) <= highest
            and funds >= bet
            and rules.double
            and (whole or rules.double_after_split),
            "split": rest == [first] and funds >= bet and len(boxes) < rules.split_hands,
            "surrender": fresh and whole and rules.surrender,
        }
        return {"hit", "stand", *filter(allowed.get, allowed)}

    def play(self, seat, move):
        if self.unanswered:
            self.unanswered.remove(seat)
            self.insurance[seat] = self.bets[seat] // 2 if move == "insure" else 0
            return
        boxes = self.boxes[seat]
        place, box = next((place, box) for place, box in enumerate(boxes) if not box.done)
        if move in ("hit", "double"):
            box.cards.append(next(self.pack))
        if move == "double":
            box.stake *= 2
        if move == "split":
            boxes.insert(place + 1, Box([box.cards.pop()], box.stake))
        box.surrendered = move == "surrender"
        box.done = move in ("stand", "double", "surrender") or self.total(box.cards) > 21
        for box in boxes:
            if len(boxes) > 1 and len(box.cards) == 1:
                box.cards.append(next(self.pack))
                again = self.rules.resplit_aces and len(boxes) < self.rules.split_hands
                box.done = box.cards[0] == 1 and not (again and box.cards[1] == 1)
            if not box.done:
                break

    def settle(self):
        """Play the house's hand, and return each seat's win or loss."""
        if any(self.contests(box, seat) for seat in self.boxes for box in self.boxes[seat]):
            while self.total(self.house) < 17 or self.must_hit_soft_17():
                self.house.append(next(self.pack))
        odds = 2 if self.natural(self.house) else -1
        return {
            seat: odds * self.insurance[seat] + sum(self.net(box, seat) for box in boxes)
            for seat, boxes in self.boxes.items()
        }

    def must_hit_soft_17(self):
        return self.rules.hits_soft_17 and 1 in self.house and sum(self.house) == 7

    def has_natural(self, seat):
        return len(self.boxes[seat]) == 1 and self.natural(self.boxes[seat][0].cards)

    def contests(self, box, seat):
        if self.total(box.cards) > 21:
            return self.rules.preset == "classic"
        return not box.surrendered and not self.has_natural(seat)

    def net(self, box, seat):
        mine, theirs = self.total(box.cards), self.total(self.house)
        if self.natural(self.house):
            return 0 if self.has_natural(seat) else -box.stake
        if self.has_natural(seat):
            wins, per = PAYS[self.rules.blackjack_pays]
            return box.stake * wins / per
        if box.surrendered:
            return -box.stake / 2
        if mine > 21 or mine < theirs <= 21:
            return -box.stake
        return 0 if mine == theirs else box.stake
