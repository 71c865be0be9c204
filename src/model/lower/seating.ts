// The slots that are kept for foes. Fights share them, and so do foes that differ only in figures.
import { LIMITS } from '../../format/limits.js';
import { fightsIn, mostOf, type CohortPlan, type Role } from '../../language/cohort.js';
import { reachOf } from '../../language/constants.js';
import type { Arrival, TypedExpression } from '../../language/program.js';
import type { Block } from './roster.js';
import { familiesOf, mergeFoes } from './stat-blocks.js';

export interface Seating {
  /** In the order of their slots. */
  blocks: Block[];
  /** For each entry of an `against`, the blocks of which one takes its foes. */
  seats: Map<Arrival, Block[]>;
}

/** The most that a count of foes can come to, as far as its text shows. */
function largestOf(count: TypedExpression, members: number): number {
  const of = (part: TypedExpression): number => largestOf(part, members);
  const reach = reachOf(count);
  if (reach) return reach[1];
  if (count.is === 'choose') return Math.max(of(count.yes), of(count.no));
  if (count.is === 'match') return Math.max(...count.arms.map(({ body }) => of(body)));
  if (count.is === 'param' && !count.param.differs) return Math.max(...count.param.values.map(of));
  if (count.is === 'arithmetic' && count.op === 'min') return Math.min(of(count.left), of(count.right));
  if (count.is === 'arithmetic' && count.op === '+') return of(count.left) + of(count.right);
  const isOfParty =
    count.is === 'aggregate' &&
    count.op === 'count' &&
    count.over.is === 'group' &&
    count.over.group.is === 'party';
  return isOfParty ? members : Infinity;
}

/** Fights share a block wherever that keeps each one's foes in the order listed. `members` is how many slots come before. */
export function seatFoes(
  { program, foes, possibleFoes }: CohortPlan,
  members: number,
  merges: boolean,
): Seating {
  const families = merges ? familiesOf(program, foes) : foes.map((foe) => [foe]);
  const familyOf = new Map(families.flatMap((family) => family.map((foe) => [foe, family] as const)));
  const rooms: { family: Role[]; foes: Set<Role>; size: number }[] = [];
  const indexes = new Map<Arrival, number[]>();
  for (const against of fightsIn(program.regime)) {
    let next = 0;
    for (const arrival of against.foes) {
      const size = Math.min(largestOf(arrival.count, members), LIMITS.company - members);
      const taken = new Set<number>();
      for (const foe of possibleFoes.get(arrival.foe)!) {
        const family = familyOf.get(foe)!;
        let index = rooms.findIndex((room, at) => at >= next && room.family === family);
        if (index < 0) index = rooms.push({ family, foes: new Set(), size: 1 }) - 1;
        rooms[index].foes.add(foe);
        rooms[index].size = Math.max(rooms[index].size, size);
        taken.add(index);
      }
      indexes.set(
        arrival,
        [...taken].sort((a, b) => a - b),
      );
      next = Math.max(...taken) + 1;
    }
  }
  let first = members;
  const blocks = rooms.map(({ foes, size }): Block => ({
    side: 'foes',
    role: mergeFoes([...foes]),
    first: (first += size) - size,
    size,
  }));
  return {
    blocks,
    seats: new Map([...indexes].map(([arrival, taken]) => [arrival, taken.map((at) => blocks[at])])),
  };
}

/** The blocks of those who can be summoned, from the slot `first` on. Their numbers follow those of their namesakes. */
export function seatSummoned(
  { program, summoned, possibleFoes }: CohortPlan,
  members: number,
  first: number,
): Block[] {
  const blocks: Block[] = [];
  for (const { role, side } of summoned) {
    const brought = fightsIn(program.regime).flatMap(({ foes }) =>
      foes.filter(({ foe }) => possibleFoes.get(foe)!.includes(role)),
    );
    const earlier = blocks.find((block) => block.role === role)?.size ?? 0;
    const after =
      earlier +
      Math.min(
        Math.max(0, ...brought.map(({ count }) => largestOf(count, members))),
        LIMITS.company - members,
      );
    blocks.push({ role, side, first, size: mostOf(role), after });
    first += mostOf(role);
  }
  return blocks;
}
