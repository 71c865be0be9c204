// What the editor and the forms need to know of the files: their problems, their names, and what can be chosen.
import { longName, ruleName, type Book, type Scenario } from '../../format/document.js';
import { InputError } from '../../format/problems.js';
import type { Project } from '../../format/project.js';
import { boundsInWords, referenceOf } from '../../format/reference.js';
import type { Text } from '../../format/source.js';
import { builtInUsages } from '../../language/check/calls.js';
import { groupBy } from '../../language/collections.js';
import { cohortName } from '../../language/keys.js';
import type { Rule } from '../../language/program.js';
import { nodesWrittenIn } from '../../language/walk.js';
import { compile } from '../../model/compile.js';
import type { CompiledScenario } from '../../model/compiled-scenario.js';
import { placed, placeOf } from '../../report/browser/problems.js';
import { termName } from '../../stats/statistics.js';
import { usualMeasures, measureOf } from '../../study/measures.js';
import { bundledAt } from '../bundled.js';
import type { Analysis, Choices, Definition, PlacedProblem } from '../protocol.js';
import { rulebookIn, scenarioIn } from './library.js';
import { describeFigure } from '../../model/params.js';
import { writtenFigures } from '../../study/figures.js';

const SORTS = {
  params: 'param',
  state: 'state',
  kinds: 'kind',
  tables: 'table',
  decks: 'deck',
  conditions: 'condition',
  rules: 'rule',
} as const;

/** An `each` family may be large, and its cohorts have the same rules. */
const MOST_COHORTS_ASKED = 12;

function plain(sort: string, { text, span }: Text, about?: string): Definition {
  return { name: text, sort, signature: text, about, place: placeOf(span) };
}

function definitionsIn(book: Book): Definition[] {
  const reference = referenceOf(book);
  const offered = (Object.keys(SORTS) as (keyof typeof SORTS)[]).flatMap((part) =>
    book[part].map((entry, index): Definition => {
      const offer = reference[part][index];
      const bounds = boundsInWords(offer);
      return {
        ...plain(SORTS[part], 'key' in entry ? entry.key : entry.name, offer.about),
        name: offer.name.split('(')[0].trim(),
        signature: `${offer.name}${offer.value ? `: ${offer.value}` : ''}${bounds && ` (${bounds})`}`,
        assumed: offer.assumed,
      };
    }),
  );
  return [
    ...offered,
    ...book.lists
      .flatMap((list) => [list, ...list.columns])
      .map(({ name, about }) => plain('param', name, about)),
    ...book.fates.map((fate) => plain('fate', fate)),
    ...book.events.map((event) => plain('event', event, `\`hooks(${event.text})\` runs its hooks.`)),
    ...book.kinds.flatMap(({ name, members }) =>
      members.map((each) => plain('member', each, `One of ${name.text}.`)),
    ),
    ...[...book.tables, ...book.decks].flatMap(({ name, rows }) =>
      rows.map((row) => plain('member', row.name, `One of ${name.text}.`)),
    ),
  ].map((definition) => ({ ...definition, book: book.name }));
}

/** The scenario's own come first, as they hide a book's. */
function definitionsOf({ books, metrics, population }: Scenario): Definition[] {
  return [
    ...books.toReversed().flatMap(definitionsIn),
    ...metrics.map(({ name, about }) => plain('metric', name, about)),
    ...population.map(({ name, about }) => plain('cohort', name, about)),
    ...builtInUsages().map((usage) => ({ name: usage.split('(')[0], sort: 'built-in', signature: usage })),
  ];
}

/** The scenario's own first. */
function rulesIn({ books }: Scenario): string[] {
  return books.toReversed().flatMap((book) => book.rules.map((rule) => longName(book, ruleName(rule))));
}

/** Of a bundled book's rules, those that rest on what it assumes are choices. The rest are the game's laws. */
function isChoice({ bundled, assumed, body }: Rule): boolean {
  return (
    !bundled || assumed || nodesWrittenIn(body).some((node) => node.is === 'param' && node.param.assumed)
  );
}

/** The user's own first. */
function decisionsOf({ cohorts }: CompiledScenario): Choices['decisions'] {
  const all = cohorts.slice(0, MOST_COHORTS_ASKED).map((cohort) => cohort.decidable());
  const rules = all
    .flatMap((each) => each.rules)
    .filter(isChoice)
    .sort(
      (a, b) =>
        Number(!!a.bundled) - Number(!!b.bundled) ||
        Number(b.returns === 'flag') - Number(a.returns === 'flag'),
    );
  const decisions = [
    ...rules.map(({ name, returns }) => ({
      name,
      gives: returns === 'number' || returns === 'percentage' ? returns : ('choice' as const),
    })),
    ...all.flatMap(({ patterns }) => patterns).map((name) => ({ name, gives: 'choice' as const })),
  ];
  return groupBy(decisions, ({ name }) => name).map(([first]) => first);
}

/** Only where the scenario shows which way is better: a party's endings, or an expectation that bounds a figure on one side. */
function aimOf({ cohorts, expectations }: CompiledScenario): Choices['aim'] {
  const party = cohorts.find(({ metrics }) =>
    metrics.some(({ name, member }) => name === 'any_ended' && !member),
  );
  if (party) return { goal: 'minimise', metric: `${party.name}.any_ended` };
  for (const { claims } of expectations) {
    const [{ left, operator, right }] = claims;
    if (claims.length > 1 || 'constant' in left || !('constant' in right) || left.statistic !== 'estimate')
      continue;
    return { goal: operator.startsWith('<') ? 'minimise' : 'maximise', metric: termName(left) };
  }
  return undefined;
}

function choicesOf(compiled: CompiledScenario): Choices {
  const { cohorts, params, scenario } = compiled;
  const { figures } = writtenFigures(
    compiled,
    cohorts.map(({ name }) => name),
  );
  const influences = cohorts.map((cohort) => cohort.influences());
  const measures = cohorts.some(({ metrics }) => metrics.length > 0) ? usualMeasures(compiled) : [];
  return {
    params: params.map((param) => ({ ...param, matters: influences.some((names) => names.has(param.name)) })),
    figures: figures
      .filter(({ name }) => !params.some((param) => param.name === name))
      .map((figure) => ({ ...describeFigure(figure), matters: true })),
    cohorts: cohorts.flatMap(({ name, members = [] }) => [
      name,
      ...members.map(({ key }) => cohortName({ cohort: name, member: key })),
    ]),
    metrics: measures.map((reference) => {
      const { cohort, metric, isShare } = measureOf(reference, compiled);
      return { cohort, metric, isShare };
    }),
    fates: [...new Set(scenario.books.flatMap(({ fates }) => fates.map(({ text }) => text)))],
    wholeCohorts: cohorts.map(({ name }) => name),
    rules: rulesIn(scenario),
    decisions: decisionsOf(compiled),
    aim: aimOf(compiled),
    variants: scenario.variants.map(({ name }) => name.text),
  };
}

function analysisOf(load: () => Scenario): Analysis {
  let definitions: Definition[] | undefined;
  try {
    const scenario = load();
    definitions = definitionsOf(scenario);
    const compiled = compile(scenario);
    // Some mistakes and limits show only once rules are inlined.
    for (const cohort of compiled.cohorts) cohort.model('sample');
    return { problems: compiled.warnings.map(placed), definitions, choices: choicesOf(compiled) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { problems: error.problems.map(placed), definitions };
  }
}

/** Of the scenario, and of the rulebook in the editor if the scenario does not use it. */
export function analyse({ project, open }: { project: Project; open: string }): Analysis {
  const whole = analysisOf(() => scenarioIn(project));
  const isIn = ({ place }: Definition | PlacedProblem): boolean => place?.file === open;
  if (open === project.main || !/\.ya?ml$/i.test(open)) return whole;
  if (whole.definitions?.some(isIn) || whole.problems.some(isIn)) return whole;
  const book = analysisOf(() => rulebookIn(project, bundledAt(open)?.name ?? open));
  return {
    ...whole,
    problems: [...book.problems.filter(isIn), ...whole.problems],
    definitions: book.definitions,
  };
}
