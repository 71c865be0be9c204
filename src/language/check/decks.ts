// The hidden state that a deck is made of.
import { longName, type Book, type DeckEntry } from '../../format/document.js';
import type { Span } from '../../format/source.js';
import type { Kind, Program, State, TypedExpression } from '../program.js';
import type { Deck } from '../random.js';
import { constant, domainOf, requireType } from '../types.js';
import type { Checker } from './scope.js';
import { checkShares } from './tables.js';

/** Splits in halves, so that a long list is not a deep one. */
function sumOf(terms: TypedExpression[], span: Span): TypedExpression {
  if (terms.length === 1) return terms[0];
  const half = terms.length >> 1;
  const [left, right] = [sumOf(terms.slice(0, half), span), sumOf(terms.slice(half), span)];
  return { is: 'arithmetic', op: '+', type: 'number', left, right, span };
}

export function checkDeck(checker: Checker, book: Book, entry: DeckEntry, kind: Kind): Deck {
  const { span } = entry.name;
  const name = longName(book, kind.name);
  const zero = constant('number', 0, span);
  const stateOf = (part: string, starts: TypedExpression[], isPerCard: boolean): State => ({
    name: `${part}(${kind.name})`,
    book: book.name,
    span,
    assumed: false,
    type: 'number',
    per: isPerCard ? [domainOf(kind)] : [],
    starts,
    shared: entry.shared,
    hidden: part !== 'left',
    bounds: () => (part === 'cards' ? { min: zero } : {}),
  });
  const counts = checkShares(checker, book, entry, 'count').map((count) => requireType(count, 'number'));
  const owned = stateOf('cards', counts, true);
  const each = counts.map((_, card): TypedExpression => ({
    is: 'state',
    type: 'number',
    state: owned,
    indexes: [constant(kind, card, span)],
    span,
  }));
  const none = counts.map(() => zero);
  return {
    owned,
    drawn: stateOf('drawn', none, true),
    hand: { ...stateOf('in_hand', none, true), shared: false, hidden: false },
    hasHands: false,
    left: stateOf('left', [sumOf(each, span)], false),
    unseen: stateOf('unseen', [zero], false),
    hasBlindDraws: false,
    assumed: entry.assumed ? name : undefined,
  };
}

export function statesOf({ owned, drawn, left, unseen }: Deck): State[] {
  return [owned, drawn, left, unseen];
}

/** Adds the hands that code uses. All code must have been checked. */
export function withHands(program: Program): Program {
  const hands = program.decks.flatMap(({ hand, hasHands }) => (hasHands ? hand : []));
  return hands.length > 0 ? { ...program, states: [...program.states, ...hands] } : program;
}

/** Nobody sees the card of a `draw` that is a statement by itself. */
export function standingAlone(expression: TypedExpression): TypedExpression {
  if (expression.is !== 'deck' || expression.op !== 'draw') return expression;
  expression.kind.deck!().hasBlindDraws = true;
  return { ...expression, type: 'nothing' };
}
