// The dice of ../dice.ts as scalar WebAssembly.
import { DISCARDED_DRAWS, isLongOdds, LONG_ODDS_BITS, MOST_SIDES_UNREJECTED, SPREAD } from '../dice.js';
import { winningDraws } from '../numbers.js';
import { WasmLocal, Locals, type ModuleBuilder } from '../wasm/assembly.js';
import {
  bytesOf,
  call,
  doWhile,
  fixed,
  i32,
  instruction,
  OPCODES,
  when,
  WORD_BYTES,
  type Code,
} from '../wasm/instructions.js';

const shiftedRight = (value: Code, bits: number): Code => instruction('i32.shr_u', value, i32.const(bits));
const times = (left: Code, right: Code): Code => instruction('i32.mul', left, right);
const negative = (value: Code): Code => instruction('i32.sub', i32.const(0), value);

/** The high half of the product of two unsigned words. */
function highHalf(left: Code, right: Code): Code {
  const [wideLeft, wideRight] = [left, right].map((side) => instruction('i64.extend_i32_u', side));
  const product = instruction('i64.mul', wideLeft, wideRight);
  return instruction('i32.wrap_i64', instruction('i64.shr_u', product, [OPCODES['i64.const'], 32]));
}

/** The generator is four words in memory. Each method gives code that leaves one value. */
export class Draws {
  private readonly inPlace = new Map<string, Code>();
  private readonly draw: Code;
  private readonly anyRoll: number;
  private readonly anyChance: number;

  constructor(
    private readonly module: ModuleBuilder,
    private readonly address: number,
  ) {
    this.draw = call(this.addDraw());
    this.anyRoll = this.addRoll();
    this.anyChance = this.addChance();
  }

  /** Starts a character's generator from the key at an address. It leaves nothing. */
  seed(locals: Locals, key: number, character: Code): Code {
    const word = locals.add();
    const fold = (value: Code, bits: number): Code =>
      instruction('i32.xor', word.tee(value), shiftedRight(word.get, bits));
    const words = SPREAD.map((factor, index) => {
      const spread = i32.add(i32.load(fixed(key + index * WORD_BYTES)), times(character, i32.const(factor)));
      const once = times(fold(spread, 16), i32.const(0x85ebca6b | 0));
      return this.setWord(index, fold(times(fold(once, 13), i32.const(0xc2b2ae35 | 0)), 16));
    });
    return [words, Array<Code>(DISCARDED_DRAWS).fill([this.draw, OPCODES.drop])];
  }

  roll(sides: Code, most: number, scratch: WasmLocal[]): Code {
    if (most > MOST_SIDES_UNREJECTED) return [sides, call(this.anyRoll)];
    return i32.add(highHalf(sides, this.drawWith(scratch)), i32.const(1));
  }

  chance(hits: Code, outOf: Code): Code {
    return [hits, outOf, call(this.anyChance)];
  }

  fixedChance(hits: number, outOf: number, scratch: WasmLocal[]): Code {
    if (isLongOdds(hits, outOf) || hits >= outOf) return this.chance(i32.const(hits), i32.const(outOf));
    return i32.less(this.drawWith(scratch), i32.const(winningDraws(hits, outOf) | 0));
  }

  private setWord(index: number, value: Code): Code {
    return i32.store(fixed(this.address + index * WORD_BYTES), value);
  }

  private addDraw(): number {
    const locals = new Locals(0, 1);
    return this.module.add(locals, this.drawWith([locals.add(), locals.add(), locals.add()]));
  }

  /** A draw that is written in place, with three locals that it may spoil. */
  private drawWith(scratch: WasmLocal[]): Code {
    const key = `${scratch.map(({ index }) => index)}`;
    if (this.inPlace.has(key)) return this.inPlace.get(key)!;
    const [word, counter, out] = scratch;
    const load = (index: number): Code => i32.load(fixed(this.address + index * WORD_BYTES));
    const code = [
      out.set(i32.add(i32.add(load(0), word.tee(load(1))), counter.tee(load(3)))),
      this.setWord(0, instruction('i32.xor', word.get, shiftedRight(word.get, 9))),
      this.setWord(1, i32.add(word.tee(load(2)), i32.shl(word.get, 3))),
      this.setWord(2, i32.add(instruction('i32.rotl', word.get, i32.const(21)), out.get)),
      this.setWord(3, i32.add(counter.get, i32.const(1))),
      out.get,
    ];
    this.inPlace.set(key, bytesOf(code));
    return this.inPlace.get(key)!;
  }

  /** For a die that may have so many sides that some draws are rejected. */
  private addRoll(): number {
    const locals = new Locals(1, 1);
    const [sides, out] = [new WasmLocal(0).get, locals.add()];
    const isRejected = instruction(
      'i32.and',
      i32.less(i32.const(MOST_SIDES_UNREJECTED), sides),
      i32.less(times(out.get, sides), instruction('i32.rem_u', negative(sides), sides)),
    );
    return this.module.add(locals, [
      doWhile(out.set(this.draw), isRejected),
      i32.add(highHalf(out.get, sides), i32.const(1)),
    ]);
  }

  private addChance(): number {
    const locals = new Locals(2, 1);
    const [hits, outOf] = [new WasmLocal(0).get, new WasmLocal(1).get];
    const [out, face, share] = [locals.add(), locals.add(), locals.add()];
    const misses = instruction('i32.sub', outOf, hits);
    const fewest = shiftedRight(i32.add(outOf, i32.const(-1)), LONG_ODDS_BITS);
    const isFew = (count: Code): Code => i32.less(i32.add(count, i32.const(-1)), fewest);
    // As in `splitShare`: whether the draw lies across the line between winning and losing, at long odds.
    const isSplit = [
      instruction('i32.eq', i32.add(face.get, i32.const(1)), hits),
      i32.less(i32.add(share.get, i32.const(-1)), i32.add(outOf, i32.const(-1))),
      instruction('i32.or', isFew(hits), isFew(misses)),
    ].reduce((all, test) => instruction('i32.and', all, test));
    return this.module.add(locals, [
      face.set(highHalf(out.tee(this.draw), outOf)),
      share.set(negative(times(out.get, outOf))),
      when(isSplit, i32.less(highHalf(this.draw, outOf), share.get), OPCODES.return),
      instruction('i32.lt_s', face.get, hits),
    ]);
  }
}
