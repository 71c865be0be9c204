// Statements and expressions as JavaScript source. Only numbers are taken from the model, never text.
import type { Expression, Note, Statement } from '../../model/model.js';
import { isLongOdds, LONG_ODDS_BITS } from '../dice.js';
import type { BlockStatement, Layout } from '../layout.js';
import { END } from '../layout.js';
import { powerOfTwo, winningDraws } from '../numbers.js';
import type { GeneratorWords } from './draws.js';
import { draw, roll } from './draws.js';

/** What the functions of one model share. */
export interface SharedSource {
  layout: Layout;
  inMemory: Set<number>;
  words: GeneratorWords;
  functions: string[];
  /** The name of each constant table. */
  tables: Map<number[], string>;
}

type Calculation = Extract<Expression, { fault?: number }>;

/** What a function returns to have its caller leave a block. It returns 0 when it runs to its end. */
function exitCode(label: number): number {
  return label - END + 1;
}

/** Writes one function. `t`, `u` and `v` are scratch, and `m` holds the cells that are in memory. */
export class FunctionWriter {
  private readonly variables = new Set(['t', 'u', 'v']);
  private readonly labels: number[] = [];
  /** The labels outside this function that it may leave. */
  private readonly exits = new Set<number>();
  private loops = 0;

  constructor(private readonly shared: SharedSource) {}

  /** Call it last. */
  declarations(): string {
    return `let ${[...this.variables].map((name) => `${name}=0`).join()};`;
  }

  cell(cell: number): string {
    if (this.shared.inMemory.has(cell)) return `m[${cell}]`;
    this.variables.add(`c${cell}`);
    return `c${cell}`;
  }

  block(label: number, body: Statement[]): string {
    const depth = this.labels.push(label) - 1;
    const code = `b${depth}:{${this.list(body)}}`;
    this.labels.pop();
    return code;
  }

  private list(statements: Statement[]): string {
    let code = '';
    for (const statement of statements) code += this.statement(statement);
    return code;
  }

  private statement(node: Statement): string {
    switch (node.op) {
      case 'set':
        return `${this.cell(node.cell)}=${this.number(node.value)};`;
      case 'store':
        return `m[${node.cell}+${this.number(node.index)}]=${this.number(node.value)};`;
      case 'roll':
        return this.roll(node);
      case 'chance':
        return this.chance(node);
      case 'if': {
        const yes = `if(${this.test(node.condition)}){${this.list(node.yes)}}`;
        return node.no.length > 0 ? `${yes}else{${this.list(node.no)}}` : yes;
      }
      case 'repeat':
        return this.loop(this.number(node.count), node.body);
      case 'loop':
        return this.loop(`${node.limit | 0}`, node.body) + this.list(node.overrun);
      case 'block':
        return this.shared.layout.outlined.has(node) ? this.call(node) : this.block(node.label, node.body);
      case 'leave':
        return this.leave(node.label);
      case 'end':
        return this.leave(END);
      case 'fault':
        return `fail(${node.site});`;
      case 'note':
        return node.note.kind === 'tally' ? this.tally(node.note, node.values) : '';
      case 'forget':
        return '';
    }
  }

  /** Neither the setting nor the amount need fit in 32 bits. */
  private tally({ site, sizes }: Note & { kind: 'tally' }, values: Expression[]): string {
    const [more, less, ...keys] = values.map((value) => this.number(value));
    const setting = keys.reduce((sum, key, index) => `(${sum}*${sizes[index] | 0}+${key})`, '0');
    return `tally(${site | 0},${setting},${more}-${less});`;
  }

  private loop(rounds: string, body: Statement[]): string {
    const left = `r${this.loops++}`;
    return `for(let ${left}=${rounds};${left}>0;${left}=${left}-1|0){${this.list(body)}}`;
  }

  private leave(label: number): string {
    const depth = this.labels.lastIndexOf(label);
    if (depth >= 0) return `break b${depth};`;
    this.exits.add(label);
    return `return ${exitCode(label)};`;
  }

  private call(block: BlockStatement): string {
    const callee = new FunctionWriter(this.shared);
    const call = callee.define(`${callee.list(block.body)}return 0`);
    const exits = [...callee.exits].map((label) => `if(t===${exitCode(label)})${this.leave(label)}`);
    return `t=${call};${exits.join('')}`;
  }

  /** Adds this function to the program, and gives a call to it. */
  private define(body: string): string {
    const { functions } = this.shared;
    const call = `f${functions.length}()`;
    functions.push(`const f${functions.length}=()=>{${this.declarations()}${body}};`);
    return call;
  }

  private roll({ cell, sides, most }: Extract<Statement, { op: 'roll' }>): string {
    const fixed = sides.op === 'number';
    const { words } = this.shared;
    const [steps, face] = fixed ? roll(words, sides.value, sides.value) : roll(words, 'u', most);
    return `${fixed ? '' : `u=${this.number(sides)};`}${steps}${this.cell(cell)}=${face};`;
  }

  private chance({ cell, hits, outOf }: Extract<Statement, { op: 'chance' }>): string {
    const [drawn, flag] = [draw(this.shared.words), this.cell(cell)];
    if (hits.op === 'number' && outOf.op === 'number' && !isLongOdds(hits.value, outOf.value)) {
      return `${drawn}${flag}=+(t>>>0<${winningDraws(hits.value, outOf.value)});`;
    }
    const split = `if(v>${2 ** LONG_ODDS_BITS}&&splitShare(t,u,v)>0){u=splitShare(t,u,v)|0;${drawn}}`;
    return `u=${this.number(hits)};v=${this.number(outOf)};${drawn}${split}${flag}=+(highHalf(t,v)<u);`;
  }

  /** Source whose truth is the expression's. */
  private test(node: Expression): string {
    if (!this.shared.layout.outlined.has(node)) return this.inline(node)[0];
    const callee = new FunctionWriter(this.shared);
    return `(${callee.define(`return ${callee.inline(node)[0]}`)}|0)`;
  }

  private number(node: Expression): string {
    if (this.shared.layout.outlined.has(node)) return this.test(node);
    const [code, type] = this.inline(node);
    return type === 'number' ? code : `(${code}|0)`;
  }

  private inline(node: Expression): [code: string, type: 'number' | 'boolean'] {
    switch (node.op) {
      case 'number':
        return [`(${node.value | 0})`, 'number'];
      case 'cell':
        return [this.cell(node.cell), 'number'];
      case 'item':
        return [`m[${node.cell}+${this.number(node.index)}]`, 'number'];
      case 'lookup': {
        const { tables } = this.shared;
        if (!tables.has(node.values)) tables.set(node.values, `k${tables.size}`);
        return [`${tables.get(node.values)}[${this.number(node.index)}]`, 'number'];
      }
      case 'not':
        return [`(!${this.test(node.value)})`, 'boolean'];
      case 'choose':
        return [`(${this.test(node.condition)}?${this.number(node.yes)}:${this.number(node.no)})`, 'number'];
      case 'and':
      case 'or':
        return [
          `(${this.test(node.left)}${node.op === 'and' ? '&&' : '||'}${this.test(node.right)})`,
          'boolean',
        ];
      case '==':
      case '!=':
        return [`(${this.number(node.left)}${node.op}=${this.number(node.right)})`, 'boolean'];
      case '<':
      case '<=':
      case '>':
      case '>=':
        return [`(${this.number(node.left)}${node.op}${this.number(node.right)})`, 'boolean'];
      default: {
        const code = this.calculation(node);
        if (node.fault === undefined) return [`(${code}|0)`, 'number'];
        return [`((t=${code})===(t|0)?t|0:fail(${node.fault}))`, 'number'];
      }
    }
  }

  private calculation({ op, ranges, fault, ...node }: Calculation): string {
    const left = this.number(node.left);
    const right = this.number(node.right);
    const unsigned = ranges !== undefined && ranges[0][0] >= 0 && ranges[1][0] >= 0;
    const bits = node.right.op === 'number' ? powerOfTwo(node.right.value) : undefined;
    switch (op) {
      case '/':
        if (bits !== undefined) return `(${left}>>${bits})`;
        return unsigned ? `(${left}/${right}|0)` : `Math.floor(${left}/${right})`;
      case 'mod':
        if (bits !== undefined) return `(${left}&${2 ** bits - 1})`;
        return unsigned ? `${left}%${right}` : `modulo(${left},${right})`;
      case '*':
        return fault === undefined ? `Math.imul(${left},${right})` : `${left}*${right}`;
      case 'min':
      case 'max':
        return `Math.${op}(${left},${right})`;
      default:
        return `${left}${op}${right}`;
    }
  }
}
