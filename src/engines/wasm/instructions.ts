// The WebAssembly instructions that the engines use, by their names in the specification.
// A vector is four 32-bit lanes, one for each character.

/** Bytes, nested at will. */
export type Code = number | Code[];

export function bytesOf(code: Code): number[] {
  return typeof code === 'number' ? [code] : code.flatMap(bytesOf);
}

export const LANES = [0, 1, 2, 3];
export const WORD_BYTES = 4;
export const VECTOR_BYTES = 16;
export const TYPES = { i32: 0x7f, i64: 0x7e, v128: 0x7b } as const;
export type WasmType = keyof typeof TYPES;

/** LEB128. */
export function unsigned(value: number): Code {
  if (value < 0x80) return value;
  const bytes: number[] = [];
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
  return bytes;
}

export function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

const vector = (opcode: number): Code => [0xfd, unsigned(opcode)].flat();
const NO_RESULT = 0x40;

export const OPCODES = {
  unreachable: 0x00,
  block: [0x02, NO_RESULT],
  loop: [0x03, NO_RESULT],
  if: [0x04, NO_RESULT],
  'if (result i32)': [0x04, TYPES.i32],
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  br_if: 0x0d,
  return: 0x0f,
  call: 0x10,
  drop: 0x1a,
  select: 0x1b,
  'local.get': 0x20,
  'local.set': 0x21,
  'local.tee': 0x22,
  'i32.load': 0x28,
  'i32.store': 0x36,
  'i32.const': 0x41,
  'i64.const': 0x42,
  'i32.eqz': 0x45,
  'i32.eq': 0x46,
  'i32.ne': 0x47,
  'i32.lt_s': 0x48,
  'i32.lt_u': 0x49,
  'i32.gt_s': 0x4a,
  'i32.le_s': 0x4c,
  'i32.le_u': 0x4d,
  'i32.ge_s': 0x4e,
  'i64.ne': 0x52,
  'i32.popcnt': 0x69,
  'i32.add': 0x6a,
  'i32.sub': 0x6b,
  'i32.mul': 0x6c,
  'i32.div_s': 0x6d,
  'i32.div_u': 0x6e,
  'i32.rem_s': 0x6f,
  'i32.rem_u': 0x70,
  'i32.and': 0x71,
  'i32.or': 0x72,
  'i32.xor': 0x73,
  'i32.shl': 0x74,
  'i32.shr_s': 0x75,
  'i32.shr_u': 0x76,
  'i32.rotl': 0x77,
  'i64.add': 0x7c,
  'i64.sub': 0x7d,
  'i64.mul': 0x7e,
  'i64.shr_u': 0x88,
  'i32.wrap_i64': 0xa7,
  'i64.extend_i32_s': 0xac,
  'i64.extend_i32_u': 0xad,
  'v128.load': vector(0x00),
  'v128.load32_splat': vector(0x09),
  'v128.store': vector(0x0b),
  'i8x16.shuffle': vector(0x0d),
  'i8x16.swizzle': vector(0x0e),
  'i32x4.splat': vector(0x11),
  'i32x4.extract_lane': vector(0x1b),
  'i32x4.eq': vector(0x37),
  'i32x4.gt_s': vector(0x3b),
  'i32x4.le_u': vector(0x3e),
  'v128.and': vector(0x4e),
  'v128.andnot': vector(0x4f),
  'v128.or': vector(0x50),
  'v128.xor': vector(0x51),
  'v128.bitselect': vector(0x52),
  'v128.any_true': vector(0x53),
  'v128.load32_lane': vector(0x56),
  'v128.store32_lane': vector(0x5a),
  'f32x4.floor': vector(0x68),
  'f64x2.floor': vector(0x75),
  'i32x4.bitmask': vector(0xa4),
  'i32x4.shl': vector(0xab),
  'i32x4.shr_s': vector(0xac),
  'i32x4.shr_u': vector(0xad),
  'i32x4.add': vector(0xae),
  'i32x4.sub': vector(0xb1),
  'i32x4.mul': vector(0xb5),
  'i32x4.min_s': vector(0xb6),
  'i32x4.min_u': vector(0xb7),
  'i32x4.max_s': vector(0xb8),
  'i64x2.extmul_low_i32x4_s': vector(0xdc),
  'i64x2.extmul_high_i32x4_s': vector(0xdd),
  'i64x2.extmul_low_i32x4_u': vector(0xde),
  'i64x2.extmul_high_i32x4_u': vector(0xdf),
  'f32x4.add': vector(0xe4),
  'f32x4.div': vector(0xe7),
  'f64x2.add': vector(0xf0),
  'f64x2.div': vector(0xf3),
  'f32x4.convert_i32x4_s': vector(0xfa),
  'f64x2.convert_low_i32x4_s': vector(0xfe),
} satisfies Record<string, Code>;

export type Opcode = keyof typeof OPCODES;

export const instruction = (opcode: Opcode, ...operands: Code[]): Code => [operands, OPCODES[opcode]];

/** A place in memory: a scalar worked out at run time, and a fixed number of bytes past it. */
export type MemoryAddress = [base: Code, offset: number];

const WORD_ALIGNED = 2;

/** What follows the opcode of a load or a store. */
export const memoryArgument = (offset: number): Code => [WORD_ALIGNED, unsigned(offset)];

export function access(opcode: Opcode, [base, offset]: MemoryAddress, ...operands: Code[]): Code {
  return [base, operands, OPCODES[opcode], memoryArgument(offset)];
}

export const i32 = {
  const: (value: number): Code => [OPCODES['i32.const'], signed(value)],
  load: (address: MemoryAddress): Code => access('i32.load', address),
  store: (address: MemoryAddress, value: Code): Code => access('i32.store', address, value),
  add: (left: Code, right: Code): Code => instruction('i32.add', left, right),
  shl: (value: Code, bits: number): Code => instruction('i32.shl', value, i32.const(bits)),
  less: (left: Code, right: Code): Code => instruction('i32.lt_u', left, right),
};

export const fixed = (offset: number): MemoryAddress => [i32.const(0), offset];
export const call = (index: number): Code => [OPCODES.call, unsigned(index)];
export const when = (condition: Code, ...body: Code[]): Code => [condition, OPCODES.if, body, OPCODES.end];

export function either(condition: Code, yes: Code, no: Code): Code {
  return when(condition, yes, OPCODES.else, no);
}

/** Runs the body, and again for as long as the condition holds after it. */
export function doWhile(body: Code, condition: Code): Code {
  return [OPCODES.loop, body, condition, OPCODES.br_if, 0, OPCODES.end];
}
