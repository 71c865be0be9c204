import { inFigures, LIMITS } from '../format/limits.js';
import { refuse } from '../format/problems.js';
import type { Text } from '../format/source.js';
import { checkMatch, hasOnlyValues, isCall } from './check-match.js';
import { checkAs, checkTerm } from './check-terms.js';
import { readCode } from './parse.js';
import { refuseBackwards, warnOfHiddenState, warnOfIdleLocal } from './pitfalls.js';
import type { Domain, Step, Term } from './program.js';
import { giveUp, type Scope } from './scope.js';
import { textAt, type Phrase, type Sentence } from './syntax.js';
import { constant, describeType, domainOf, requireType, requireValue } from './types.js';

/** A kind, or a range with fixed ends. */
export function checkDomain(scope: Scope, phrase: Phrase): Domain {
  if (phrase.is === 'name') return domainOf(scope.names.requireKind(scope.book, phrase));
  if (phrase.is !== 'range' || !phrase.high)
    refuse('Expected a kind here, or a range such as `1..9`.', phrase.span);
  const [low, high] = [phrase.low, phrase.high].map((end) =>
    scope.checker.fixed(checkAs(scope, end, 'number'), 'This range'),
  );
  if (high < low) refuse('This range runs backwards.', phrase.span, 'Put the lower end first.');
  if (high - low >= LIMITS.members)
    refuse(`This range is longer than ${inFigures(LIMITS.members)}.`, phrase.span);
  return { type: 'number', low, size: high - low + 1 };
}

function checkAssignment(scope: Scope, { op, span, ...sides }: Sentence & { is: 'assign' }): Step {
  const target = checkTerm(scope, sides.target);
  const typed = textAt(target.span);
  if (target.is === 'param') {
    refuse(
      `\`${typed}\` is a param, which no rule can change.`,
      target.span,
      'What changes belongs under `state`.',
    );
  }
  if (target.is === 'fate') refuse('A fate cannot be assigned.', target.span, `Write \`end ${typed}\`.`);
  if (target.is !== 'state' && target.is !== 'local') {
    refuse('Only state and locals can be changed.', target.span, 'To compare, write `==`.');
  }
  if (target.is === 'local') {
    const { local } = target;
    if (local.fixed || local.type === 'dice' || local.type === 'pool') {
      refuse(`\`${typed}\` cannot be changed.`, target.span, 'Make a new local with `let`.');
    }
    local.assigned = true;
  }
  if (op && target.type !== 'percentage') requireType(target, 'number');
  const value = checkAs(scope, sides.value, target.type);
  if (target.is === 'local') warnOfHiddenState(scope, target, value);
  return { is: 'assign', target, op, value, span };
}

function checkOver(scope: Scope, sentence: Sentence & { is: 'for' | 'pick' }): Step {
  const { is, name, over, span } = sentence;
  const inner = scope.inner(is === 'for' || scope.inLoop);
  const rest = (
    type: Term['type'],
  ): Pick<Step & { is: 'pick' }, 'local' | 'condition' | 'body' | 'span'> => ({
    local: inner.add(name, () => ({ type, fixed: true })),
    condition: sentence.condition && checkAs(inner, sentence.condition, 'flag'),
    body: checkBlock(inner, sentence.body),
    span,
  });
  if (is === 'for' && over.is === 'range' && over.high) {
    const [low, high] = [checkAs(scope, over.low, 'number'), checkAs(scope, over.high, 'number')];
    refuseBackwards(low, high);
    return { is, low, high, ...rest('number') };
  }
  const domain = checkDomain(scope, over);
  if (is === 'pick') return { is, over: domain, ...rest(domain.type) };
  const [low, high] = [constant('number', 0, span), constant('number', domain.size - 1, span)];
  return { is, low, high, ...rest(domain.type) };
}

function checkReturn({ frame }: Scope, value: Term | undefined, span: Step['span']): Step {
  frame.returns ??= value ? requireValue(value).type : 'nothing';
  if (frame.returns === 'nothing' && value)
    refuse('This `return` gives a value, where none can be given.', span);
  if (value) requireType(value, frame.returns);
  else if (frame.returns !== 'nothing')
    refuse(`This \`return\` must give ${describeType(frame.returns)}.`, span);
  return { is: 'return', value, span };
}

function checkUse(value: Term): Step {
  if (isCall(value)) return { is: 'do', value, span: value.span };
  const hint =
    value.is === 'compare' && value.operators[0] === '=='
      ? 'To change a value, write a single `=`.'
      : value.is === 'fate'
        ? `Write \`end ${textAt(value.span)}\`.`
        : 'Assign it or `return` it. To go on to a new line, end the first one with the operator.';
  return refuse('This value is worked out, and then nothing is done with it.', value.span, hint);
}

function checkStep(scope: Scope, sentence: Sentence): Step {
  const { span } = sentence;
  switch (sentence.is) {
    case 'let': {
      let value!: Term;
      const local = scope.add(sentence.name, () => {
        value = checkTerm(scope, sentence.value);
        return { type: value.type === 'pool' ? 'pool' : requireValue(value).type };
      });
      return { is: 'let', local, value, span };
    }
    case 'assign':
      return checkAssignment(scope, sentence);
    case 'if': {
      const { problems } = scope.checker;
      const conditions = sentence.arms.map((arm) =>
        problems.attempt(() => checkAs(scope, arm.condition, 'flag')),
      );
      const bodies = sentence.arms.map(({ body }) => checkBlock(scope, body));
      const otherwise = checkBlock(scope, sentence.otherwise);
      const arms = bodies.map((body, place) => ({ condition: conditions[place] ?? giveUp(), body }));
      return { is: 'if', arms, otherwise, span };
    }
    case 'repeat':
    case 'while': {
      const head = checkAs(scope, sentence.head, sentence.is === 'repeat' ? 'number' : 'flag');
      return { is: sentence.is, head, body: checkBlock(scope.inner(true), sentence.body), span };
    }
    case 'for':
    case 'pick':
      return checkOver(scope, sentence);
    case 'break':
      return scope.inLoop ? sentence : refuse('`break` can only stand inside a loop.', span, 'Use `return`.');
    case 'return':
      return checkReturn(
        scope,
        sentence.value && checkTerm(scope, sentence.value, scope.frame.returns),
        span,
      );
    case 'end': {
      const { fate } = scope.names.require(scope.book, sentence.fate, 'fate', 'List it under `fates`.');
      return { is: 'end', fate, span };
    }
    case 'phrase':
      if (sentence.value.is !== 'match') return checkUse(checkTerm(scope, sentence.value));
      return { is: 'match', ...checkMatch(scope, sentence.value, (body) => checkBlock(scope, body)), span };
  }
}

/** Checks every statement, so that one error does not hide the next. */
function checkBlock(outer: Scope, sentences: Sentence[]): Step[] {
  const scope = outer.inner();
  const { checker } = scope;
  const steps = sentences.map((sentence) =>
    checker.problems.attempt(() => checker.deeper(sentence.span, () => checkStep(scope, sentence))),
  );
  const checked = steps.map((step) => step ?? giveUp());
  for (const step of checked) if (step.is === 'let') warnOfIdleLocal(outer, step.local, step.span);
  return checked;
}

function alwaysLeaves(steps: Step[]): boolean {
  return steps.some((step) => {
    if (step.is === 'if')
      return alwaysLeaves(step.otherwise) && step.arms.every(({ body }) => alwaysLeaves(body));
    if (step.is === 'match') return step.arms.every(({ body }) => alwaysLeaves(body));
    if (step.is === 'while')
      return step.head.is === 'constant' && step.head.value === 1 && !breaks(step.body);
    return step.is === 'return' || step.is === 'end';
  });
}

function breaks(steps: Step[]): boolean {
  return steps.some((step) => {
    if (step.is === 'if') return breaks(step.otherwise) || step.arms.some(({ body }) => breaks(body));
    if (step.is === 'match') return step.arms.some(({ body }) => breaks(body));
    return step.is === 'pick' ? breaks(step.body) : step.is === 'break';
  });
}

/** The code of a rule, hook or exposure. Afterwards `scope.frame.returns` is its type. */
export function checkBody(scope: Scope, code: Text): Step[] {
  const sentences = readCode(code);
  const [only] = sentences;
  const { frame } = scope;
  const isOneValue = sentences.length === 1 && only.is === 'phrase';
  if (isOneValue && frame.returns !== 'nothing' && (only.value.is !== 'match' || hasOnlyValues(only.value))) {
    const value = checkTerm(scope, only.value, frame.returns);
    if (value.type !== 'nothing' || frame.returns) return [checkReturn(scope, value, value.span)];
    frame.returns = 'nothing';
    return [checkUse(value)];
  }
  const steps = checkBlock(scope, sentences);
  frame.returns ??= 'nothing';
  if (frame.returns !== 'nothing' && !alwaysLeaves(steps)) {
    const message = `This rule gives ${describeType(frame.returns)}, but it can reach its end with no \`return\`.`;
    refuse(message, sentences.at(-1)?.span ?? code.span, 'Add a `return` as its last line.');
  }
  return steps;
}
