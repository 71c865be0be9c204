// The WebAssembly instructions that the engine uses. A vector is four 32-bit lanes, one for each character.

/** Bytes, nested at will. A negative number stands for a vector operation, so that those can be counted. */
export type Code = number | Code[];

export const VECTOR_PREFIX = 0xfd;
export const LANES = [0, 1, 2, 3];
export const WORD_BYTES = 4;
export const VECTOR_BYTES = 16;
export const TYPES = { scalar: 0x7f, vector: 0x7b } as const;
export type Type = keyof typeof TYPES;

/** LEB128. */
export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

function operation(opcode: number): (...operands: Code[]) => Code {
  return (...operands) => [operands, opcode];
}

function shift(opcode: number): (vector: Code, bits: number) => Code {
  return (vector, bits) => (bits === 0 ? vector : [vector, scalar.of(bits), opcode]);
}

/** A place in memory: a scalar worked out at run time, and a fixed number of bytes past it. */
export type Address = [base: Code, offset: number];

const WORD_ALIGNED = 2;

export const scalar = {
  of: (value: number): Code => [0x41, signed(value)],
  load: ([base, offset]: Address): Code => [base, 0x28, WORD_ALIGNED, unsigned(offset)],
  store: ([base, offset]: Address, value: Code): Code => [base, value, 0x36, WORD_ALIGNED, unsigned(offset)],
  less: operation(0x48),
  atMost: operation(0x4c),
  add: operation(0x6a),
  and: operation(0x71),
  /** Takes what to give if the condition holds, what if not, and the condition. */
  select: operation(0x1b),
};

export const control = {
  trap: 0x00,
  loop: [0x03, 0x40],
  if: (condition: Code): Code => [condition, 0x04, 0x40],
  end: 0x0b,
  /** Goes back to the top of the innermost loop. */
  againIf: (condition: Code): Code => [condition, 0x0d, 0],
  call: (index: number, ...operands: Code[]): Code => [operands, 0x10, unsigned(index)],
  get: (local: number): Code => [0x20, unsigned(local)],
  set: (local: number, value: Code): Code => [value, 0x21, unsigned(local)],
};

function access(opcode: number, offset: number): Code {
  return [VECTOR_PREFIX, opcode, WORD_ALIGNED, unsigned(offset)];
}

export const load = ([base, offset]: Address): Code => [base, access(0, offset)];
export const store = ([base, offset]: Address, vector: Code): Code => [base, vector, access(11, offset)];
export const loadLane = ([base, offset]: Address, into: Code, lane: number): Code => [
  base,
  into,
  access(86, offset),
  lane,
];
export const storeLane = ([base, offset]: Address, from: Code, lane: number): Code => [
  base,
  from,
  access(90, offset),
  lane,
];

export const ZERO: Code = [VECTOR_PREFIX, 12, Array<number>(VECTOR_BYTES).fill(0)];
export const splat = operation(-17);
export const laneOf = (vector: Code, lane: number): Code => [vector, -27, lane];

/** Lanes 0 to 3 are the first vector's, and 4 to 7 the second's. */
export function shuffle(first: Code, second: Code, lanes: number[]): Code {
  return [first, second, -13, lanes.map((lane) => LANES.map((byte) => lane * 4 + byte))];
}

// A comparison gives a mask: all ones in the lanes where it holds, and zeros in the others.
export const equal = operation(-55);
export const greater = operation(-59);
export const atMostUnsigned = operation(-62);
export const and = operation(-78);
export const andNot = operation(-79);
export const or = operation(-80);
export const xor = operation(-81);
/** The lanes' top bits as a scalar, which is true if any is set. */
export const any = operation(-164);
export const select = (mask: Code, yes: Code, no: Code): Code => [yes, no, mask, -82];

export const shiftLeft = shift(-171);
export const shiftSigned = shift(-172);
export const shiftUnsigned = shift(-173);
export const add = operation(-174);
export const subtract = operation(-177);
export const multiply = operation(-181);
export const min = operation(-182);
export const max = operation(-184);
/** For lanes from 0 to 32,767, this is `multiply` in half the time. */
export const multiplyShort = operation(-186);

/** The high halves of the 64-bit products. It evaluates its operands twice. */
export function highProduct(left: Code, right: Code, kind: 'signed' | 'unsigned'): Code {
  const opcode = kind === 'signed' ? -220 : -222;
  return shuffle([left, right, opcode], [left, right, opcode - 1], [1, 3, 5, 7]);
}

export const singles = {
  of: operation(-250),
  add: operation(-228),
  divide: operation(-231),
  floor: operation(-104),
};
/** Two to a vector; `of` converts the first two lanes. */
export const doubles = {
  of: operation(-254),
  add: operation(-240),
  divide: operation(-243),
  floor: operation(-117),
};
