export type Arithmetic = '+' | '-' | '*' | '/' | 'mod' | 'min' | 'max';
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';

export const LEAST = -(2 ** 31);
export const MOST = 2 ** 31 - 1;
/** A percentage is held in millionths. */
export const CERTAIN = 1_000_000;

export function fits(value: number): boolean {
  return value >= LEAST && value <= MOST;
}

/** The true result, which may not fit in 32 bits; a comparison gives 0 or 1. The divisor must not be 0. */
export function calculate(op: Arithmetic | Comparison, left: number, right: number): number {
  // Adding 0 turns -0 into 0.
  switch (op) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right + 0;
    case '/':
      return Math.floor(left / right) + 0;
    case 'mod':
      return left - Math.floor(left / right) * right;
    case 'min':
      return Math.min(left, right);
    case 'max':
      return Math.max(left, right);
    case '==':
      return Number(left === right);
    case '!=':
      return Number(left !== right);
    case '<':
      return Number(left < right);
    case '<=':
      return Number(left <= right);
    case '>':
      return Number(left > right);
    case '>=':
      return Number(left >= right);
  }
}
