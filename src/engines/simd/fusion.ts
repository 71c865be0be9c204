// Joins pieces into kernels. Starting a kernel and passing a vector through it costs as much as a dozen operations, so a
// light piece is cheaper under a mask in the kernel beside it, though that runs over more vectors.
import { call, fixed, i32, OPCODES, unsigned, type Code } from '../wasm/instructions.js';
import type { Compilation, KernelSizes } from './compilation.js';
import { Kernel } from './kernel.js';
import type { Control, MaskedStep, Part, Piece, Region } from './regions.js';

/** Pieces that run in one loop, over the work list of `host`. */
export interface Fused {
  op: 'fused';
  number: number;
  host: Region;
  pieces: Piece[];
}

const MOSTLY = 0.98;

const isPiece = (part: Part | undefined): part is Piece => part?.op === 'piece';

/** The costs of each run of pieces. */
function runsOf(parts: Part[]): number[] {
  const runs: number[] = [];
  parts.forEach((part, index) => {
    if (isPiece(part)) runs.push(part.cost + (isPiece(parts[index - 1]) ? runs.pop()! : 0));
  });
  return runs;
}

/**
 * What a region that has just been written adds to the one around it: all its parts, or else itself, less any light
 * pieces at its ends. `follows` says whether more code comes after it there.
 */
export function placed(region: Region, follows: boolean, sizes: KernelSizes): Part[] {
  const { parts, outer, kind } = region;
  if (kind === 'loop') return [region];
  const kernelOver = ({ crowd }: Region): number =>
    crowd.costOf(sizes.visit) + sizes.call * Math.min(1, crowd.vectors);
  const inside = (cost: number): number => region.crowd.costOf(cost) + kernelOver(region);
  const outside = (cost: number, joins: boolean): number =>
    outer!.crowd.costOf(cost) + (joins ? 0 : kernelOver(outer!));

  const runs = runsOf(parts);
  const isOneRun = parts.every(isPiece);
  const [hasHead, hasTail] = [isPiece(parts[0]) && isPiece(outer!.parts.at(-1)), isPiece(parts.at(-1))];
  const joins = (index: number): boolean =>
    (index === 0 && hasHead) || (index === runs.length - 1 && hasTail && follows);
  const moves = runs.map((cost, index) => !isOneRun && joins(index) && outside(cost, true) <= inside(cost));
  let [kept, dissolved] = [
    outer!.crowd.vectors * sizes.listing * (region.isGathered ? 2 : 1) +
      (isOneRun && follows ? kernelOver(outer!) : 0),
    0,
  ];
  runs.forEach((cost, index) => {
    dissolved += outside(cost, joins(index));
    kept += moves[index] ? outside(cost, true) : inside(cost);
  });
  // A list also lets a batch skip the code between the pieces.
  dissolved +=
    parts.filter((part) => !isPiece(part)).length * Math.max(0, 1 - region.crowd.vectors) * sizes.visit;
  // And it is made once for all the rounds of a loop.
  const savesRounds = region.isRepeated && region.crowd.vectors < MOSTLY * outer!.crowd.vectors;
  if (dissolved <= kept && !savesRounds) {
    region.isListed = false;
    return parts;
  }
  const first = hasHead && moves[0] ? parts.findIndex((part) => !isPiece(part)) : 0;
  const end = hasTail && moves.at(-1) ? parts.findLastIndex((part) => !isPiece(part)) + 1 : parts.length;
  region.parts = parts.slice(first, end);
  return [...parts.slice(0, first), region, ...parts.slice(end)];
}

export function hasWork({ work: { start, end } }: Region): Code {
  return i32.less(i32.const(start), i32.load(fixed(end)));
}

/** In the order in which they run. Each region that has a list is skipped when that is empty. */
function flattened(whole: Region, most: number): (Fused | Control)[] {
  const out: (Fused | Control)[] = [];
  const open = [{ host: whole, next: 0 }];
  let cost = 0;
  for (let top; (top = open.at(-1));) {
    const { host } = top;
    const part = host.parts.at(top.next++);
    if (!part) {
      open.pop();
      if (open.length > 0) out.push({ op: 'close' });
    } else if (part.op === 'region') {
      out.push({ op: 'open', code: [hasWork(part), OPCODES.if] });
      open.push({ host: part, next: 0 });
    } else if (part.op !== 'piece') out.push(part);
    else {
      if (out.at(-1)?.op !== 'fused' || cost + part.cost > most) {
        out.push({ op: 'fused', number: out.length, host, pieces: [] });
        cost = 0;
      }
      const kernel = out.at(-1) as Fused;
      kernel.pieces.push(part);
      cost += part.cost;
      for (let region: Region | undefined = part.region; region; region = region.outer)
        region.lastKernel = kernel.number;
      for (let region = part.region; region !== host; region = region.outer!) region.isVisiting = true;
      // In a loop, a loss comes before the next round's kernels.
      for (const region of part.losing)
        region.firstLoss = Math.min(region.firstLoss, region.isRepeated ? -1 : kernel.number);
      noteMasks(part.actions, host);
    }
  }
  return out;
}

function noteMasks(actions: MaskedStep[], host: Region): void {
  for (const action of actions) {
    if (action.op === 'enlist') action.region.writtenOver ??= host;
    if (action.op === 'split') for (const side of action.sides) noteMasks(side, host);
  }
}

/** Adds the kernels to the module, and gives the code that calls them. */
export function writeKernels(compilation: Compilation, whole: Region): Code[] {
  const targets: (number | undefined)[] = [];
  return flattened(whole, compilation.sizes.kernel).map((part) => {
    switch (part.op) {
      case 'fused':
        return call(new Kernel(compilation, part).write());
      case 'code':
        return part.code;
      case 'open':
        targets.push(part.target);
        return part.code;
      case 'close':
        targets.pop();
        return OPCODES.end;
      case 'leave':
        return [OPCODES.br, unsigned(targets.length - 1 - targets.lastIndexOf(part.target))];
    }
  });
}
