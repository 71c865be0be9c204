// Which faces of a big die the code can tell apart. The die is followed from its roll until no live cell
// depends on it, to gather the terms that the code looks at. Faces on which they all agree are one outcome.

import { OVER, type Range, type Statement } from '../../model/model.js';
import { END, liveBefore, ON, type Cells, type Exit } from './effects.js';
import type { Machine } from './machine.js';
import { Survey } from './survey.js';
import type { Term } from './terms.js';

/** Up to here it is quicker to try every face. */
const SMALL_DIE = 128;

const LIFE: Exit = -3;

/** The last face, from `face` up to `sides`, that is like it for the state in the machine's cells. */
export type LastLike = (face: number, sides: number) => number;

export function surveyDice(machine: Machine): Map<Statement, LastLike> {
  const { model, effects } = machine;
  const stop: Statement = {
    op: 'if',
    condition: { op: 'cell', cell: OVER },
    yes: [{ op: 'leave', label: LIFE }],
    no: [],
  };
  const round: Statement[] = [...model.reading, stop, { op: 'block', label: END, body: model.tick }];
  const life: Statement[] = [
    { op: 'block', label: END, body: model.start },
    { op: 'block', label: LIFE, body: [{ op: 'repeat', count: { op: 'number', value: 2 }, body: round }] },
  ];
  const liveAfter = new Map<Statement, Cells>();
  const mark = (statements: Statement[], liveAt: (exit: Exit) => Cells): void => {
    const lives = effects.lives(statements, liveAt);
    statements.forEach((statement, place) => {
      const after = lives[place + 1];
      liveAfter.set(statement, after);
      const label = statement.op === 'block' ? statement.label : ON;
      const outside = (exit: Exit): Cells => (exit === ON || exit === label ? after : liveAt(exit));
      if (statement.op === 'if') [statement.yes, statement.no].forEach((arm) => mark(arm, outside));
      if (statement.op === 'block') mark(statement.body, outside);
      if (statement.op === 'repeat') {
        const again = after | liveBefore(effects.ofAll(statement.body), outside);
        mark(statement.body, (exit) => (exit === ON ? again : liveAt(exit)));
      }
    });
  };
  mark(life, () => effects.set(machine.watched));

  const rolls = [...liveAfter.keys()].filter(
    (statement) => statement.op === 'roll' && statement.most > SMALL_DIE,
  );
  const looks = new Map(rolls.map((roll) => [roll, new Survey(machine, roll, liveAfter).of(life)]));
  const reads = (terms: Term[]): Cells => terms.reduce((cells, term) => cells | term.reads, 0n);
  effects.consult(new Map([...looks].map(([roll, terms]) => [roll, reads(terms)])));
  return new Map([...looks].map(([roll, terms]) => [roll, lastLike(terms, machine)]));
}

function lastLike(terms: Term[], { meter }: Machine): LastLike {
  const work = 30 * terms.reduce((size, term) => size + term.size, 0);
  const alike = (faces: Range): boolean => {
    meter.spend(work);
    return terms.every((term) => !term.given(faces).varies);
  };
  return (face, sides) => {
    if (sides <= SMALL_DIE) return face;
    let [last, stride] = [face, 1];
    for (; last + stride <= sides && alike([face, last + stride]); stride *= 2) last += stride;
    for (stride >>= 1; stride > 0; stride >>= 1) {
      if (last + stride <= sides && alike([face, last + stride])) last += stride;
    }
    return last;
  };
}
