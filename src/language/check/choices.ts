// A setting whose figure is an index among several formulas. The code that it leads to serves each of them.
import type { Book } from '../../format/document.js';
import type { Source, Text } from '../../format/source.js';
import { readExpression } from '../parse/read.js';
import type { Type, TypedExpression } from '../program.js';
import { constant } from '../types.js';
import { checkAs } from './expressions.js';
import { Scope } from './scope.js';

export interface Choice {
  code: Text;
  /** The file whose names it sees, if not the setting's. */
  book?: Book;
}

/** By the source of such a setting. */
export const choicesIn = new WeakMap<Source, Choice[]>();

/** `index` is a traced figure. To the checker this is the chosen formula, but lowering writes them all. */
export function checkChoices(
  scope: Scope,
  index: TypedExpression,
  choices: Choice[],
  type: Type,
): TypedExpression {
  // The whole setting, since formulas that are spelt alike are taken to mean the same.
  const span = { ...index.span, start: 0 };
  const formulas = choices.map(({ code, book = scope.book }) =>
    checkAs(new Scope(scope.checker, book, scope.frame), readExpression(code), type),
  );
  const among = (values: number[], of: Type): TypedExpression => ({
    is: 'lookup',
    type: of,
    values,
    index,
    isOpen: true,
    span,
  });
  if (formulas.every((formula) => formula.is === 'constant'))
    return among(
      formulas.map(({ value }) => value),
      type,
    );
  const chosen = among([...formulas.keys()], 'number');
  return formulas.reduce((no, yes, place) => {
    const operands = [chosen, constant('number', place, span)];
    const condition: TypedExpression = { is: 'compare', type: 'flag', operands, operators: ['=='], span };
    return { is: 'choose', type, condition, yes, no, span };
  });
}
