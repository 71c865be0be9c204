import { refuse } from '../../format/problems.js';
import { checkCall } from './calls.js';
import { checkDice, undeclaredDice } from './dice.js';
import { refuseStrayComprehension } from './iteration.js';
import { checkMatchValue, isCall } from './match.js';
import { checkName } from './references.js';
import { refuseDottedThousands, readDoubleZero, refuseFraction, refuseRange } from './pitfalls.js';
import type { TypedExpression, Type } from '../program.js';
import type { Scope } from './scope.js';
import { checkChoices, choicesIn } from './choices.js';
import { tracedOf, withTrace } from '../inputs.js';
import type { ExpressionNode } from '../syntax.js';
import { constant, describeType, requireType, requireValue } from '../types.js';
import { checkOwned } from './characters.js';
import { asNamesake } from './namesakes.js';

export function checkAs(scope: Scope, node: ExpressionNode, type: Type): TypedExpression {
  return requireType(checkExpression(scope, node, type), type);
}

/** A member of another kind stands for its namesake in `wanted`, where it can. */
function convert({ checker }: Scope, expression: TypedExpression, wanted: Type | undefined): TypedExpression {
  return asNamesake(expression, wanted, (fixed) => checker.fixed(fixed, 'This')) ?? expression;
}

/** `expected` only steers the search for members and their namesakes; `checkAs` also requires it. */
export function checkExpression(scope: Scope, node: ExpressionNode, expected?: Type): TypedExpression {
  return scope.checker.deeper(node.span, () =>
    convert(scope, check(scope, undeclaredDice(scope, node, expected) ?? node, expected), expected),
  );
}

function check(scope: Scope, node: ExpressionNode, expected: Type | undefined): TypedExpression {
  const { span } = node;
  switch (node.is) {
    case 'literal': {
      refuseDottedThousands(scope, node);
      const literal = withTrace(constant(node.type, node.value, span));
      const choices = tracedOf(literal) && choicesIn.get(span.source);
      return choices && expected ? checkChoices(scope, literal, choices, expected) : literal;
    }
    case 'name':
      return checkName(scope, node, undefined, span, expected);
    case 'index':
      return checkName(scope, node.name, node.indexes, span, undefined);
    case 'call':
      return checkCall(scope, node);
    case 'of':
      return checkOwned(scope, node);
    case 'dice':
      return checkDice(scope, node);
    case 'match':
      return checkMatchValue(scope, node, expected);
    case 'comprehension':
      return refuseStrayComprehension(span);
    case 'range':
      return refuse(
        'A range cannot stand here: one value is needed.',
        span,
        'For a random value, roll dice.',
      );
    case 'not':
      return { is: 'not', type: 'flag', value: checkAs(scope, node.value, 'flag'), span };
    case 'and':
    case 'or': {
      const [left, right] = [checkAs(scope, node.left, 'flag'), checkAs(scope, node.right, 'flag')];
      return { is: node.is, type: 'flag', left, right, span };
    }
    case 'negate': {
      const right = checkAmount(scope, node.value);
      return {
        is: 'arithmetic',
        op: '-',
        type: right.type,
        left: constant(right.type, 0, span),
        right,
        span,
      };
    }
    case 'arithmetic':
      return checkArithmetic(scope, node);
    case 'compare':
      return checkComparison(scope, node);
    case 'choose': {
      const condition = checkAs(scope, node.condition, 'flag');
      const yes = checkExpression(scope, node.yes, expected);
      if (yes.type === 'pool') requireValue(yes);
      const no = checkExpression(scope, node.no, yes.type);
      // As in a match, two calls whose results differ are made for what they do.
      const type =
        isCall(yes) && isCall(no) && yes.type !== no.type ? 'nothing' : requireType(no, yes.type).type;
      return { is: 'choose', type, condition, yes, no, span };
    }
  }
}

/** A number or a percentage. */
export function checkAmount(scope: Scope, node: ExpressionNode): TypedExpression {
  const expression = checkExpression(scope, node, 'number');
  return expression.type === 'percentage' ? expression : requireType(expression, 'number');
}

function checkArithmetic(
  scope: Scope,
  { op, span, ...sides }: ExpressionNode & { is: 'arithmetic' },
): TypedExpression {
  const [left, right] = [checkAmount(scope, sides.left), checkAmount(scope, sides.right)];
  if (op === '*') for (const factor of [left, right]) refuseFraction(scope, factor);
  if (op === '-') refuseRange(scope, left, right, span);
  if (op === '/' && left.type === 'percentage' && right.type === 'percentage')
    return { is: 'arithmetic', op, type: 'number', left, right, span };
  const scalesPercentage = op === '*' && left.type === 'number' && right.type === 'percentage';
  if (!scalesPercentage) requireType(right, op === '+' || op === '-' ? left.type : 'number');
  return { is: 'arithmetic', op, type: scalesPercentage ? right.type : left.type, left, right, span };
}

function checkComparison(
  scope: Scope,
  { operands, operators, span }: ExpressionNode & { is: 'compare' },
): TypedExpression {
  const [first, ...rest] = operands;
  // In `con == which` it is the right side that shows which kind is meant.
  const mayBeMember =
    first.is === 'name' &&
    !scope.find(first) &&
    (scope.names.visibleKinds(scope.book).some(({ kind }) => kind.members.includes(first.path[0])) ||
      scope.names.find(scope.book, first, ({ is }) => is === 'condition') !== undefined);
  const second = mayBeMember ? checkExpression(scope, rest[0]) : undefined;
  const written = requireValue(checkExpression(scope, first, second?.type));
  const next = second ? convert(scope, second, written.type) : checkExpression(scope, rest[0], written.type);
  const left = convert(scope, written, next.type);
  const others = rest.map((operand, index) =>
    index === 0 ? requireType(next, left.type) : checkAs(scope, operand, left.type),
  );
  const hasOrder = left.type === 'number' || left.type === 'percentage';
  if (!hasOrder && operators.some((operator) => operator !== '==' && operator !== '!=')) {
    refuse(`Only \`==\` and \`!=\` can compare ${describeType(left.type)}.`, span);
  }
  return {
    is: 'compare',
    type: 'flag',
    operands: [left, ...others.map((operand) => readDoubleZero(scope, operand, left))],
    operators,
    span,
  };
}
