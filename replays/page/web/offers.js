// What a prompt allows at each place of the map, from its listed choices and its ranges.

const gap = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
const placeOf = (value) => (isPath(value) ? value.at(-1) : isPoint(value) ? value : null);
const placesIn = (command) => Object.values(command).map(placeOf).filter(Boolean);
const onMap = ({ shape, origin }) => ["point", "path"].includes(shape) && Boolean(origin);
const distinct = (items) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

// A shortest way of at most `most` steps round walls and standing fighters, or null.
function wayTo(scene, start, goal, most) {
  const standing = [...scene.fighters.values()].filter((f) => !f.out);
  const blocked = new Set([...standing, ...scene.marks.filter((mark) => mark.kind === "wall")].map(({ at }) => `${at}`));
  if (blocked.has(`${goal}`)) return null;
  let paths = [[]];
  for (let length = 1; length <= most && paths.length; length++) {
    const longer = [];
    for (const path of paths) {
      const [x, y] = path.at(-1) ?? start;
      for (const next of STEPS.map(([dx, dy]) => [x + dx, y + dy])) {
        if (blocked.has(`${next}`) || gap(next, goal) > most - length) continue;
        if (gap(next, goal) === 0) return [...path, next];
        blocked.add(`${next}`);
        longer.push([...path, next]);
      }
    }
    paths = longer;
  }
  return null;
}

// Listed choices that name the fighter or end at the place, then those that a range stretches to it.
// A range is only an outer bound, so the server may still refuse one of the latter.
function commandsAt(scene, { who: own, choices, ranges }, place, who) {
  const names = (choice) => Object.entries(choice).some(([key, value]) => !["by", "do"].includes(key) && [value].flat().includes(who));
  const listed = choices.filter((choice) => (who && names(choice)) || placesIn(choice).some((at) => gap(at, place) === 0));
  const stretched = ranges.filter(onMap).flatMap(({ do: verb, argument, shape, low, high, origin }) => {
    const value = shape === "path" ? wayTo(scene, origin, place, high) : place;
    const size = shape === "path" ? value?.length : gap(origin, place);
    if (!(size >= low && size <= high)) return [];
    const ofVerb = choices.filter((choice) => choice.do === verb);
    const placed = ofVerb.filter((choice) => placeOf(choice[argument]));
    const bases = placed.length ? placed : ofVerb.length ? ofVerb : [{ by: own, do: verb }];
    const sameButPlace = (a, b) => sameData({ ...a, [argument]: 0 }, { ...b, [argument]: 0 });
    return bases.filter((base) => !listed.some((choice) => sameButPlace(base, choice))).map((base) => ({ ...base, [argument]: value }));
  });
  return distinct([...listed, ...stretched]);
}

function spotsOf({ choices, ranges }) {
  return distinct([
    ...ranges.filter(onMap).map(({ origin, high }) => ({ at: origin, reach: high, kind: "range" })),
    ...choices.flatMap(placesIn).map((at) => ({ at, reach: 0, kind: "listed" })),
  ]);
}

function boxOf(spots) {
  const edges = (axis, way) => spots.map(({ at, reach }) => at[axis] + way * reach);
  return [Math.min(...edges(0, -1)), Math.min(...edges(1, -1)), Math.max(...edges(0, 1)), Math.max(...edges(1, 1))];
}
