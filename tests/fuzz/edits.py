"""Changes to nested data, each chosen by five of the fuzzer's bytes."""

import re

import msgpack

ODD = [None, True, False, 0, 1, -1, 2, 7, 100, 255, 1000, 10**5, 2**53 - 1, 1 - 2**53, 2**53]
ODD += ["", " ", "none", "referee", "1d6", "=74", "İ", [], [0], [0, 0], [[]], [""], {}, {"": 0}]
ODD += [0.5, -0.005, 1e308]


def places(value):
    """Each list or table within it, with each of its keys."""
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def copy(value):
    return msgpack.unpackb(msgpack.packb(value))


def edits_in(data, size):
    """Up to four, after the first byte, which chooses what to edit."""
    return [data[at : at + size] for at in range(1, min(len(data), 4 * size + 1) - size + 1, size)]


def edit(tree, choice):
    """Any change at all."""
    found = list(places(tree))
    if not found:
        return
    holder, key = found[int.from_bytes(choice[:2]) % len(found)]
    how, number, old = choice[2] % 6, int.from_bytes(choice[3:]), holder[key]
    if how == 0:
        del holder[key]
    elif how == 1 and isinstance(holder, list):
        holder.insert(key, copy(old))
    elif how == 2 and type(old) is int:
        holder[key] = old + number % 41 - 20
    elif how in (3, 4):
        alike = [h[k] for h, k in found if how == 3 or type(h[k]) is type(old)]
        holder[key] = copy(alike[number % len(alike)])
    else:
        holder[key] = copy(ODD[number % len(ODD)])


def values_by_name(tree):
    """The different values that each key has, anywhere in it."""
    values = {}
    for holder, key in places(tree):
        if type(key) is str:
            values.setdefault(key, {})[repr(holder[key])] = holder[key]
    return {key: list(found.values()) for key, found in values.items()}


def edit_plausibly(tree, choice, values):
    """A change that keeps the shape: another number, or a value that the same key has elsewhere."""

    def others(holder, key):
        old = holder[key]
        if type(old) is bool:
            return [not old]
        if type(old) is int:
            return [old + 1, old - 1, old + 2, old + 7, old * 2 + 3, -old - 1, old + 99]
        return [new for new in values.get(key, ()) if type(new) is type(old) is str and new != old]

    found = [(holder, key, new) for holder, key in places(tree) if (new := others(holder, key))]
    if found:
        holder, key, new = found[int.from_bytes(choice[:2]) % len(found)]
        holder[key] = new[int.from_bytes(choice[2:]) % len(new)]


def edit_packed(arrays, choice):
    """Another number or boolean in a packed command or event. A word is a number there too."""
    found = [(holder, key) for array in arrays for holder, key in places(array)]
    heads = {(id(array), 0) for array in arrays}  # each sets the shape of what follows
    found = [(h, k) for h, k in found if isinstance(h[k], int) and (id(h), k) not in heads]
    if found:
        holder, key = found[int.from_bytes(choice[:2]) % len(found)]
        old = holder[key]
        holder[key] = not old if type(old) is bool else old ^ (1, 1, 1, 2, 3)[choice[2] % 5]


def nudge_bytes(records, chance):
    """The records with another small number in one commit. Its hash is left wrong."""
    n = chance.randrange(1, len(records))
    record = bytearray(records[n])
    # The first item of an array is mostly a kind's or a verb's number, which sets its shape.
    small = [at for at in range(1, len(record) - 32) if record[at] < 64 and record[at - 1] < 0x90]
    record[chance.choice(small or [0])] ^= chance.choice([1, 1, 2, 3, 7])
    return [*records[:n], bytes(record), *records[n + 1 :]]


def nudge_text(text, chance):
    """JSON Lines with another last digit in one number, other than a commit's or an event's."""
    numbers = re.finditer(rb'(?<!"n":)(?<!"seq":)(?<=[:,\[]) ?-?[1-9]?[0-9]+(?=[,}\]])', text)
    at = chance.choice([found.end() - 1 for found in numbers])
    return text[:at] + b"%d" % ((text[at] - 48 + chance.randint(1, 9)) % 10) + text[at + 1 :]


def edit_seeds():
    return [bytes([n]) + bytes((n * 37 + i * 101) % 256 for i in range(6)) for n in range(40)]
