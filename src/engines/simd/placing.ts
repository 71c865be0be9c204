// Whether a region is worth a work list. Each kernel has a cost of its own, and so has making a list. So a light piece is
// cheaper under a mask in the kernel beside it, though that runs over more vectors.
import type { KernelSizes } from './compilation.js';
import type { Part, Piece, Region } from './regions.js';

/** A region that has a loop keeps its list, which serves every round, unless it has this share of the vectors around it. */
const NEARLY_ALL = 0.98;

const isPiece = (part: Part | undefined): part is Piece => part?.op === 'piece';

/** The cost of each run of pieces. */
function runsOf(parts: Part[]): number[] {
  const runs: number[] = [];
  parts.forEach((part, index) => {
    if (isPiece(part)) runs.push(part.cost + (isPiece(parts[index - 1]) ? runs.pop()! : 0));
  });
  return runs;
}

/**
 * What a region that has just been written adds to the one around it: all its parts, or else itself, with any light
 * pieces at its ends moved out. `follows` says whether more code comes after it there.
 */
export function placed(region: Region, follows: boolean, sizes: KernelSizes): Part[] {
  if (region.kind === 'loop') return [region];
  const { parts, crowd } = region;
  const outer = region.outer!;
  const kernelOver = ({ crowd }: Region): number =>
    crowd.costOf(sizes.visit) + sizes.call * Math.min(1, crowd.vectors);
  const runs = runsOf(parts);
  const isOneRun = parts.every(isPiece);
  // Only a run at either end can join a kernel of the outer region.
  const joinsBefore = isPiece(parts[0]) && isPiece(outer.parts.at(-1));
  const joinsAfter = isPiece(parts.at(-1)) && follows;

  let withList = outer.crowd.vectors * sizes.listing * (region.isGathered ? 2 : 1);
  // The outer region's code before it and after it can no longer be one kernel.
  if (isOneRun && follows) withList += kernelOver(outer);
  // An empty list lets a batch skip the code between the pieces.
  let without = parts.filter((part) => !isPiece(part)).length * Math.max(0, 1 - crowd.vectors) * sizes.visit;
  const moves = runs.map((cost, index) => {
    const joins = (index === 0 && joinsBefore) || (index === runs.length - 1 && joinsAfter);
    const inside = crowd.costOf(cost) + kernelOver(region);
    const outside = outer.crowd.costOf(cost) + (joins ? 0 : kernelOver(outer));
    const isMoved = !isOneRun && joins && outside <= inside;
    without += outside;
    withList += isMoved ? outside : inside;
    return isMoved;
  });

  const servesRounds = region.isRepeated && crowd.vectors < NEARLY_ALL * outer.crowd.vectors;
  if (without <= withList && !servesRounds) {
    region.isListed = false;
    return parts;
  }
  const first = joinsBefore && moves[0] ? parts.findIndex((part) => !isPiece(part)) : 0;
  const end = joinsAfter && moves.at(-1) ? parts.findLastIndex((part) => !isPiece(part)) + 1 : parts.length;
  region.parts = parts.slice(first, end);
  return [...parts.slice(0, first), region, ...parts.slice(end)];
}
