// Joins the pieces that run one after another over the same work list into kernels, and writes the code that calls them.
import { call, fixed, i32, OPCODES, unsigned, type Code } from '../wasm/instructions.js';
import type { Compilation } from './compilation.js';
import { Kernel } from './kernel.js';
import type { Control, MaskedStep, Piece, Region } from './regions.js';

/** Pieces that run in one loop, over the work list of `host`. */
export interface Fused {
  op: 'fused';
  number: number;
  host: Region;
  pieces: Piece[];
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
