// Cuts code into regions and pieces, with the scalar code that goes between their kernels. That runs once for a batch,
// not for each vector: it follows uniform conditions, and goes round loops.
import { ONE } from '../../model/builders.js';
import type { Expression, Statement } from '../../model/model.js';
import { holds } from '../../model/walk.js';
import { fixed, i32, OPCODES, type Code } from '../wasm/instructions.js';
import type { Costs } from './analysis/costs.js';
import { exitsOf } from './analysis/exits.js';
import type { Odds } from './analysis/pilot.js';
import type { Compilation } from './compilation.js';
import { Crowd } from './crowd.js';
import { hasWork, writeKernels } from './fusion.js';
import { Masking } from './masking.js';
import { SPARE_PARTS, type List, type WorkList } from './memory.js';
import { isWorthPacking, Packing } from './packing.js';
import { placed } from './placing.js';
import { Region, type Control, type IfStatement, type MaskedStep } from './regions.js';

type Of<Op> = Extract<Statement, { op: Op }>;

const MOST_UNSIFTED_ROUNDS = 200;
/** When no more than this share of the lanes have stayed, the rest of their code gets a region. */
const FEW_STAY = 0.75;
/** Of the lanes that enter a loop, about this share are there in an average round. */
const STILL_LOOPING = { share: 0.4, together: 0.8 };

/** Lists the lanes themselves. */
function collect(list: List, condition?: Expression): MaskedStep {
  return {
    op: 'write',
    write(kernel, lanes) {
      const passing = condition ? kernel.expressions.test(condition, lanes) : kernel.v.all;
      kernel.collect(list, kernel.v.and(lanes.mask, passing));
    },
  };
}

function exitsOfStep(action: MaskedStep): number[] {
  if (action.op === 'split') return action.sides.flat().flatMap(exitsOfStep);
  return action.op === 'write' || action.op === 'enlist' ? [] : exitsOf(action);
}

export class ControlWriter {
  private readonly costs: Costs;
  private region: Region;
  /** The piece so far. */
  private actions: MaskedStep[] = [];
  private cost = 0;
  private runs = 0;
  private span = { from: Infinity, to: -Infinity };
  private readonly masking: Masking;
  /** How often the code being written runs in loops that keep a work list, whose lanes may all have ended meanwhile. */
  private unsifted = 1;
  private workListsInUse = 0;
  /** How many packed loops are open. */
  private packed = 0;
  private readonly worthPacking = new Map<Statement, boolean>();

  constructor(
    private readonly compilation: Compilation,
    work: WorkList,
  ) {
    this.masking = new Masking(compilation);
    this.costs = this.masking.costs;
    this.region = new Region(
      undefined,
      work,
      Crowd.full(compilation.memory.batchSize, compilation.sizes),
      Infinity,
      'loop',
    );
    this.region.isRepeated = true;
  }

  add(action: MaskedStep, cost = 1): void {
    this.actions.push(action);
    this.cost += cost;
  }

  /** Adds the kernels to the module, and gives the code that calls them. */
  finish(): Code {
    this.flush(false);
    return writeKernels(this.compilation, this.region);
  }

  get crowd(): Crowd {
    return this.region.crowd;
  }

  /** A region within the present one. An action must give it its lanes before it is opened. */
  regionFor(crowd: Crowd, resume = this.region.resume, kind?: Region['kind']): Region {
    return new Region(
      this.region,
      this.compilation.memory.workList(this.workListsInUse++),
      crowd,
      resume,
      kind,
    );
  }

  /**
   * The code up to `close` runs for the region's lanes. `follows` says whether more of the present one comes after.
   * These take no callback, since a deep model would then overflow the stack.
   */
  open(region: Region, follows: boolean): void {
    this.flush(follows);
    this.region = region;
  }

  close(isFollowed = this.region.outer!.goesOn): void {
    const { region } = this;
    this.flush(false);
    this.region = region.outer!;
    for (const part of placed(region, isFollowed, this.compilation.sizes)) this.region.parts.push(part);
    this.workListsInUse--;
  }

  /**
   * `follows` says whether more of the region comes after the statements. With `runsWhole`, none is skipped for want of
   * lanes: a loop that keeps no list must step its counter even when all of them have ended.
   */
  list(statements: Statement[], follows: boolean, runsWhole = false): void {
    const { sizes, pilot } = this.compilation;
    const { region } = this;
    let costAfter = statements.reduce(
      (sum, statement) => sum + Math.min(this.costs.of(statement), sizes.kernel),
      0,
    );
    let lanes = pilot.runsOf(statements[0]);
    for (let index = 0; index < statements.length; index++) {
      const [statement, next] = [statements[index], statements.at(index + 1)];
      if (this.cost > sizes.kernel / 2) this.flush(true);
      this.statement(statement, next !== undefined || (follows && this.region === region));
      costAfter -= Math.min(this.costs.of(statement), sizes.kernel);
      if (!next || runsWhole || costAfter <= sizes.passing || pilot.runsOf(next) >= FEW_STAY * lanes)
        continue;
      const share = (pilot.runsOf(next) + 0.5) / (lanes + 1);
      const rest = this.regionFor(this.crowdFor({ share, together: share }, statements.slice(index + 1)));
      this.add({ op: 'enlist', region: rest });
      this.open(rest, follows && this.region === region);
      lanes = pilot.runsOf(next);
    }
    while (this.region !== region) this.close();
  }

  /** Ends the piece in hand. `goesOn` says whether more of its region follows. */
  private flush(goesOn: boolean): void {
    const { region, actions, span, cost } = this;
    region.goesOn = goesOn;
    if (actions.length > 0) {
      const unfinished = region.unfinished();
      const losing = [...new Set(actions.flatMap(exitsOfStep))].flatMap((label) =>
        region.left(label, unfinished),
      );
      region.parts.push({ op: 'piece', region, actions, span, cost, runs: this.runs, unfinished, losing });
    }
    [this.actions, this.cost, this.runs, this.span] = [[], 0, 0, { from: Infinity, to: -Infinity }];
  }

  private control(...parts: Control[]): void {
    this.region.parts.push(...parts);
  }

  private statement(statement: Statement, follows: boolean): void {
    const { sizes, live, uniformity } = this.compilation;
    const cost = this.costs.of(statement);
    this.runs = Math.max(this.runs, this.compilation.pilot.runsOf(statement));
    if (statement.op === 'if') {
      const sides = this.costs.sum(statement.yes) + this.costs.sum(statement.no);
      if (uniformity.isUniform(statement.condition)) {
        if (sides > sizes.uniform) return this.uniformBranch(statement, follows);
      } else if (sides > sizes.passing) return this.divergentBranch(statement, follows);
    } else if (statement.op === 'loop') return this.loop(statement, follows);
    else if (statement.op === 'block' && cost > sizes.passing) return this.block(statement, follows);
    else if (statement.op === 'leave' && cost === Infinity) {
      this.flush(true);
      return this.control({ op: 'leave', target: statement.label });
    }
    const { from, to } = live.spanOf(statement);
    this.cover(from, to);
    this.add(statement, cost);
  }

  /** A loop that is packed needs the vectors around it to stay as they are. */
  private crowdFor(odds: Odds, code: Statement[]): Crowd {
    const isPacked = (statement: Statement): boolean => statement.op === 'loop' && this.packs(statement);
    return this.crowd.part(odds, () => !code.some((statement) => holds(statement, isPacked)));
  }

  private packs(loop: Of<'loop'>): boolean {
    if (!this.worthPacking.has(loop))
      this.worthPacking.set(
        loop,
        this.fixedRounds(loop) > MOST_UNSIFTED_ROUNDS && isWorthPacking(this.compilation, loop),
      );
    return this.packed < SPARE_PARTS && !this.crowd.isGathered && this.worthPacking.get(loop)!;
  }

  private cover(from: number, to = from): void {
    this.span = { from: Math.min(this.span.from, from), to };
  }

  /** Ends the piece, and gives the value of a uniform condition. */
  private decide(condition: Expression): Code {
    this.add({ op: 'write', write: (kernel, lanes) => kernel.decide(condition, lanes) }, 0);
    this.flush(true);
    return i32.load(fixed(this.compilation.memory.decision));
  }

  private uniformBranch(branch: IfStatement, follows: boolean): void {
    this.cover(this.compilation.live.spanOf(branch).from);
    this.control({ op: 'open', code: [this.decide(branch.condition), OPCODES.if] });
    for (const side of [branch.yes, branch.no]) {
      this.list(side, follows);
      this.flush(follows);
      this.control(side === branch.yes ? { op: 'code', code: OPCODES.else } : { op: 'close' });
    }
  }

  /**
   * Light sides stay in this piece, and others get regions. Writes keep their order, on which the live intervals rest,
   * so the second side stays only if the first did.
   */
  private divergentBranch(branch: IfStatement, follows: boolean): void {
    const { sizes, live, pilot } = this.compilation;
    const apart: { side: Statement[]; region: Region }[] = [];
    this.cover(live.spanOf(branch).from);
    const sides = [branch.yes, branch.no].map((side, index): MaskedStep[] => {
      if (side.length === 0) return side;
      const [odds, cost] = [pilot.oddsOf(branch)[index], this.costs.sum(side)];
      if (apart.length === 0 && cost <= sizes.kernel && this.masking.suits(side, this.crowd, odds)) {
        this.cost += cost;
        this.cover(Infinity, live.spanOf(side[side.length - 1]).to);
        return side;
      }
      const region = this.regionFor(this.crowdFor(odds, side), live.spanOf(side).to);
      apart.push({ side, region });
      return [{ op: 'enlist', region }];
    });
    this.add({ op: 'split', branch, sides }, this.costs.of(branch.condition) + apart.length);
    // Each side's work list is in use until the last has run.
    const { workListsInUse } = this;
    for (const [index, { side, region }] of apart.entries()) {
      this.workListsInUse = workListsInUse;
      this.open(region, follows);
      this.list(side, false);
      this.close(follows || index < apart.length - 1);
    }
    this.workListsInUse = workListsInUse - apart.length;
  }

  private block(block: Of<'block'>, follows: boolean): void {
    const { live, uniformity } = this.compilation;
    const { label, body } = block;
    if (uniformity.divergent.has(label)) {
      const region = this.regionFor(this.crowd, live.spanOf(block).to, { label });
      this.add({ op: 'enlist', region }, 0);
      this.open(region, follows);
      this.list(body, false);
      return this.close();
    }
    this.flush(true);
    this.control({ op: 'open', code: OPCODES.block, target: label });
    this.list(body, follows);
    this.flush(follows);
    this.control({ op: 'close' });
  }

  private loop(loop: Of<'loop'>, follows: boolean): void {
    const { unsifted } = this;
    const rounds = unsifted * this.fixedRounds(loop);
    if (rounds > MOST_UNSIFTED_ROUNDS) this.siftedLoop(loop, follows);
    else {
      this.unsifted = Math.max(1, rounds);
      this.beginRound(loop, true);
      this.endRound(this.decide(loop.while!));
    }
    this.unsifted = unsifted;
  }

  /** After each round, its work list keeps only the lanes that go round again. */
  private siftedLoop(loop: Of<'loop'>, follows: boolean): void {
    const { compilation } = this;
    const { live, uniformity, memory } = compilation;
    const resume = uniformity.isUniform(loop.while ?? ONE) ? undefined : live.spanOf(loop).to;
    const isPacked = this.packs(loop);
    const crowd = isPacked ? this.crowd.packed() : this.crowdFor(STILL_LOOPING, loop.body);
    const region = this.regionFor(crowd, resume, 'loop');
    const packing = isPacked
      ? new Packing(compilation, loop, region, ++this.packed * memory.partBytes)
      : undefined;
    const sift = (condition?: Expression): void => {
      this.add({ op: 'enlist', region, condition }, compilation.sizes.listing);
      if (packing) this.add(collect(packing.going, condition));
    };
    sift();
    this.flush(follows);
    if (packing) this.control({ op: 'code', code: [packing.begin, packing.update] });
    this.open(region, follows);
    this.unsifted = 1;
    this.beginRound(loop);
    sift(loop.while);
    this.flush(false);
    this.endRound([packing?.update ?? [], hasWork(region)]);
    this.close();
    if (!packing) return;
    this.control({ op: 'code', code: packing.finish });
    this.packed--;
  }

  private beginRound(loop: Of<'loop'>, runsWhole = false): void {
    this.flush(true);
    for (const region of this.region.unfinished()) region.isRepeated = true;
    this.control({ op: 'open', code: OPCODES.loop });
    this.list(loop.body, true, runsWhole);
  }

  private endRound(goesOn: Code): void {
    this.control({ op: 'code', code: [goesOn, OPCODES.br_if, 0] }, { op: 'close' });
  }

  /** How often a loop goes round, if that is fixed and no lane leaves it but by ending. */
  private fixedRounds(loop: Of<'loop'>): number {
    const { while: count = ONE } = loop;
    const { uniformity } = this.compilation;
    if (count.op !== '>' || count.left.op !== 'number' || !uniformity.isUniform(count)) return Infinity;
    return exitsOf(loop).some((label) => uniformity.divergent.has(label)) ? Infinity : count.left.value;
  }
}
