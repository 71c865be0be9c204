// Which option is too good, and which is a trap.
import { isOfFew } from '../../study/observation.js';
import { readAmount } from '../../study/params.js';
import type { RankedFigure, RankedOption, RankResult } from '../../study/rank/result.js';
import { formatCount, formatNumber } from '../figures.js';
import { counted } from '../words.js';
import { endingText, isEndingTelling } from './endings.js';
import { figureText, type ShownFigure } from './figures.js';
import { axisTitle, metricOf, nameOf, reachSentence, valueLabel } from './names.js';
import { pivotCharts } from './pivot-charts.js';
import {
  crossTable,
  pivotsOf,
  pivotTables,
  slicesOf,
  type CellMaker,
  type Dimension,
  type Pivot,
  type PivotEntry,
} from './pivot.js';
import { LINE_COLOURS } from './curves.js';
import { meansChart } from './rank-means.js';
import {
  changeCell,
  csvBeside,
  csvOf,
  listed,
  markedCell,
  readingCell,
  type StudyTable,
  type TableCell,
  type TableLayout,
  type View,
} from './view.js';
import { groupBy } from '../../language/collections.js';

type NamedOption = RankedOption & { name: string; label: string };

/** Past this many options, their figures run down a table and not across it. */
const MOST_COLUMNS = 12;
const MOST_BEATEN_TOLD = 2;
/** What is said of each option goes in the table if it is this short, as a monster's Challenge is. */
const LONGEST_ABOUT = 40;
const BEST_NOTE = '* is best in its situation. Several are marked where they tie.';

const labelsOf = (options: NamedOption[]): string[] => options.map(({ label }) => label);

function meanOf({ mean, interval, reached, characters }: NamedOption): ShownFigure {
  return { estimate: mean, interval, reached, characters: characters?.[0] };
}

class Ranking {
  /** The best mean first. */
  readonly options: NamedOption[];
  readonly isShare: boolean;
  readonly aim: string;
  private readonly count: number;

  constructor(readonly result: RankResult) {
    const { ranked, options, goal, measures, situations } = result;
    const score = ({ mean }: NamedOption): number =>
      mean === null ? -Infinity : goal === 'maximise' ? mean : -mean;
    this.options = ranked.values
      .map((name) => ({ ...options[name], name, label: valueLabel(ranked, name) }))
      .sort((a, b) => score(b) - score(a) || b.best - a.best);
    this.isShare = measures[0].isShare;
    this.aim = (measures.length > 1 ? metricOf : nameOf)(measures[0]);
    this.count = situations.length;
  }

  pivots(options: NamedOption[], layout: TableLayout, isDown = false): Pivot[] {
    const { ranked, across, measures, situations } = this.result;
    const series = measures.map((measure, index) => ({
      ...measure,
      points: options.flatMap(({ name, figures }) =>
        situations.flatMap((situation, at) =>
          situation.measure === index ? { ...figures[at], values: [...situation.values, name] } : [],
        ),
      ),
    }));
    const axes = [...across, { ...ranked, values: options.map(({ name }) => name) }];
    const usual = isDown || this.count === 1 ? { rows: ranked.param } : { columns: ranked.param };
    return pivotsOf(
      axes,
      series.filter(({ points }) => points.length > 0),
      layout,
      usual,
    );
  }

  sentences(): string[] {
    const { options, aim, count, isShare, result } = this;
    const most = Math.max(...options.map(({ best }) => best));
    const few = options.filter(({ figures }) => figures.some((each) => isOfFew(each) && !each.isAbsent));
    const fewText =
      few.length > 0 &&
      `Where fewer than half count toward ${aim}, an option is not ranked, and it then has no mean: ${listed(labelsOf(few))}. Aim at ${result.measures[0].counted}.reached, the share who count, or at a metric that counts everyone.`;
    if (most === 0) return [fewText || `No character counts toward ${aim}.`];
    const unbeaten = options.filter(({ best }) => best === most);
    // An option whose interval is very wide is beaten by none, however far down its figure puts it.
    const hasLeader = count === 1 && unbeaten.some(({ rank }) => rank === 1);
    const unplaced = hasLeader ? unbeaten.filter(({ rank }) => rank !== 1) : [];
    const leaders = unbeaten.filter((option) => !unplaced.includes(option));
    const gives = `${result.goal === 'maximise' ? 'highest' : 'lowest'} ${aim}`;
    const where =
      count === 1
        ? ''
        : most === count
          ? ` in all ${count} situations`
          : ` in ${most} of ${count} situations`;
    const [top] = options;
    const mean = figureText(meanOf(top), isShare);
    const verdict = `${listed(labelsOf(leaders))} ${leaders.length > 1 ? 'tie for' : 'has'} the ${gives}${where}`;
    const firsts = options.filter(({ rank }) => rank === 1);
    const never = options.filter(({ best, mean }) => best === 0 && mean !== null);
    const lasts = never.filter(({ rank }) => rank === never.at(-1)!.rank).reverse();
    const beaten = never.filter(({ dominatedBy }) => dominatedBy.length > 0).reverse();
    const ending = top.figures.reduce((a, b) => (b.ended > a.ended ? b : a));
    const isTelling =
      isEndingTelling(
        result.measures[0],
        ending,
        options.flatMap(({ figures }) => figures),
      ) && ending.ended > 0;
    return [
      count === 1
        ? `${verdict}: ${mean}.`
        : `${verdict}.${top.mean === null ? '' : ` Over all of them, ${listed(labelsOf(firsts))} ${firsts.length > 1 ? 'tie for' : 'has'} the best mean, ${mean}.`}`,
      unplaced.length > 0 &&
        `${listed(labelsOf(unplaced), 4)} did worse in this sample, but sampling cannot rule out that ${unplaced.length > 1 ? 'they are' : 'it is'} as good.`,
      count === 1
        ? never.length > 0 &&
          `At the other end ${lasts.length > 1 ? 'are' : 'is'} ${listed(labelsOf(lasts), 4)}, with ${figureText(meanOf(never.at(-1)!), isShare)}.`
        : never.length > 0
          ? `${listed(labelsOf(never))} ${never.length > 1 ? 'are' : 'is'} never worth taking: in every situation another does better.`
          : few.length === 0 && 'Every option is best somewhere, or tied for it.',
      ...(count === 1 ? [] : this.beatenSentences(beaten)),
      this.priceSentence(),
      fewText,
      isTelling &&
        `With ${top.label}, as many as ${endingText(ending)}. Those who end early keep their last readings.`,
      ...(result.reach ?? []).map(reachSentence),
    ].filter((sentence) => typeof sentence === 'string');
  }

  private beaters({ dominatedBy }: NamedOption): string[] {
    const names = new Set(dominatedBy);
    return labelsOf(this.options.filter(({ name }) => names.has(name)));
  }

  private beatenSentences(beaten: NamedOption[]): string[] {
    const told = beaten.slice(0, MOST_BEATEN_TOLD).map((each) => {
      const isByAll = each.dominatedBy.length > 2 && each.dominatedBy.length === this.options.length - 1;
      return `${each.label} is beaten everywhere by ${isByAll ? 'every other option' : listed(this.beaters(each), 4)}`;
    });
    const more = beaten.length - told.length;
    return told.length > 0 ? [`${told.join('; ')}.${more > 0 ? ` The table has ${more} more.` : ''}`] : [];
  }

  private worthCell({ worth, worthInterval, worthMoreThan, worthLessThan }: NamedOption): TableCell {
    const isPoints = this.result.prices!.current.endsWith('%');
    const scale = isPoints ? 100 : 1;
    const cell = (change: number, [low, high] = [change, change]): Exclude<TableCell, string> =>
      changeCell({ estimate: change / scale, interval: [low / scale, high / scale] }, isPoints);
    if (worthMoreThan !== undefined) return markedCell(cell(worthMoreThan), 'more than ');
    if (worthLessThan !== undefined) return markedCell(cell(worthLessThan), 'less than ');
    return typeof worth === 'number'
      ? cell(Number(worth.toPrecision(worthInterval ? 12 : 3)), worthInterval)
      : 'cannot tell';
  }

  private priceSentence(): string | undefined {
    const { prices, ranked } = this.result;
    const priced =
      prices && this.options.find(({ name, worth }) => name !== prices.option && typeof worth === 'number');
    if (!prices || !priced) return undefined;
    const { size, unit } = readAmount(prices.current)!;
    const cell = this.worthCell(priced) as Exclude<TableCell, string>;
    const total = formatNumber(Number((size + priced.worth!).toPrecision(3)));
    const [base, param] = [
      valueLabel(ranked, prices.option) || 'the scenario as written',
      axisTitle(prices.axis),
    ];
    return `Against ${base}, ${priced.label} is worth ${cell.rounded!()} in ${param}: it does as ${base} would with ${param} = ${total}${unit}.`;
  }

  /** `level 1 to 4, versus ogre`; or where the situations are no such block, their count and the block that holds them. */
  private whereText(entries: PivotEntry[], dimensions: Dimension[], all: PivotEntry[]): string {
    if (entries.length === 0 || entries.length === all.length)
      return entries.length > 0 ? `all ${all.length}` : '';
    const used = dimensions.map((each) => new Set(entries.map(({ at }) => at.get(each)!)));
    const parts = dimensions.flatMap((dimension, index) => {
      if (used[index].size === dimension.values.length) return [];
      const indexes = [...used[index]].sort((a, b) => a - b);
      const runs = groupBy([...indexes.keys()], (at) => `${dimension.isOrdered ? indexes[at] - at : at}`);
      const texts = runs.flatMap((run) => {
        const values = run.map((at) => dimension.values[indexes[at]]);
        return values.length > 2 ? `${values[0]} to ${values.at(-1)}` : values;
      });
      return `${dimension.isOrdered ? `${dimension.title} ` : ''}${listed(texts, 3)}`;
    });
    const block = all.filter(({ at }) => dimensions.every((each, index) => used[index].has(at.get(each)!)));
    if (parts.length === 0) return `${entries.length} of ${all.length}`;
    return `${entries.length}: ${block.length > entries.length ? 'some of ' : ''}${parts.join('; ')}`;
  }

  standingsTable(): StudyTable {
    const { options, count, isShare, result, aim } = this;
    const { prices, ranked } = result;
    const where = (option: NamedOption, flag: 'isBest' | 'isWorst'): string => {
      const pivots = this.pivots([option], {});
      if (pivots.length > 1) return `${option[flag === 'isBest' ? 'best' : 'worst']} of ${count}`;
      const [{ entries, dimensions }] = pivots;
      return this.whereText(
        entries.filter(({ figure }) => (figure as Partial<RankedFigure>)[flag]),
        dimensions,
        entries,
      );
    };
    const isTied = (option: NamedOption): boolean =>
      options.some((other) => other !== option && other.rank === option.rank);
    const runs = ({ characters }: NamedOption): string =>
      characters ? [...new Set(characters)].map(formatCount).join(' to ') : 'exact';
    const hasAbouts =
      options.some(({ about }) => about) && options.every(({ about = '' }) => about.length <= LONGEST_ABOUT);
    const columns: [string, (option: NamedOption) => TableCell, boolean][] = [
      ['', (option) => (option.rank === null ? '' : `${option.rank}${isTied(option) ? '=' : ''}`), true],
      [axisTitle(ranked), ({ label }) => label, true],
      ['about', ({ about = '' }) => about, hasAbouts],
      [count > 1 ? `mean ${aim}` : aim, (option) => readingCell(meanOf(option), isShare), true],
      [`worth in ${prices && axisTitle(prices.axis)}`, (option) => this.worthCell(option), !!prices],
      ['best in', (option) => where(option, 'isBest'), count > 1],
      ['worst in', (option) => where(option, 'isWorst'), count > 1],
      [
        'beaten everywhere by',
        (option) =>
          option.dominatedBy.length > 2
            ? counted(option.dominatedBy.length, 'option')
            : this.beaters(option).join(', '),
        count > 1,
      ],
      [result.parties === 'all' ? 'parties' : 'characters', runs, result.method !== 'exact'],
    ];
    const shown = columns.filter(([, , isShown]) => isShown);
    const notes = [
      options.some((option) => option.rank !== null && isTied(option)) &&
        `= is a tie${result.method === 'exact' ? '' : ', or a difference that sampling cannot tell'}.`,
      prices &&
        `Worth is the change in ${axisTitle(prices.axis)}, from ${prices.current}, that would give ${valueLabel(ranked, prices.option) || 'the scenario as written'} the same mean.`,
      result.method !== 'exact' && 'The last column is how many each figure rests on.',
    ];
    return {
      heading: count > 1 ? `The options over ${count} situations` : 'The options',
      columns: shown.map(([heading]) => heading),
      rows: options.map((option) => shown.map(([, cell]) => cell(option))),
      keys: hasAbouts ? 3 : 2,
      isLong: true,
      note: notes.filter(Boolean).join(' '),
    };
  }

  /** The winner of each situation. */
  winnerTables(): StudyTable[] {
    const { options, result } = this;
    if (this.count === 1 || options.some(({ best }) => best === this.count)) return [];
    return this.pivots(options, {}).map(({ dimensions, entries }) => {
      const ranked = dimensions[result.across.length];
      const others = dimensions.filter((each) => each !== ranked && each.values.length > 1);
      const winners = new Map(
        slicesOf(entries, others).map((slice) => [
          slice[0],
          listed(
            slice
              .filter(({ figure }) => (figure as Partial<RankedFigure>).isBest)
              .map(({ at }) => ranked.values[at.get(ranked)!]),
            3,
          ),
        ]),
      );
      const across = others.length > 1 ? others.at(-1) : undefined;
      const table = crossTable(
        'The best in each situation',
        [...winners.keys()],
        others.filter((each) => each !== across),
        across,
        (entry) => winners.get(entry)!,
      );
      return {
        ...table,
        isLong: true,
        columns: across ? table.columns : table.columns.with(-1, ranked.title),
        note: across && `${across.title} runs across.`,
      };
    });
  }
}

const rankedCell: CellMaker = ({ figure, series }) => {
  const cell = readingCell(figure, series.isShare);
  return (figure as Partial<RankedFigure>).isBest ? markedCell(cell) : cell;
};

export function rankView(result: RankResult, layout: TableLayout = {}): View {
  const ranking = new Ranking(result);
  const { options, isShare, aim } = ranking;
  const { ranked, across, measures, situations } = result;
  const isAsked = !!(layout.rows ?? layout.columns);
  const pivots = ranking.pivots(options, layout, options.length > MOST_COLUMNS);
  const half = LINE_COLOURS.length / 2;
  const drawn =
    options.length > LINE_COLOURS.length ? [...options.slice(0, half), ...options.slice(-half)] : options;
  const which =
    drawn.length < options.length
      ? ` These are the ${half} best and the ${half} worst of ${options.length}.`
      : '';
  const figures = isAsked ? pivots.flatMap((pivot) => pivotTables(pivot, rankedCell)) : [];
  return {
    kind: 'Ranking',
    lead: ranking.sentences(),
    sheets: [
      ranking.standingsTable(),
      ...ranking.winnerTables(),
      ...figures.map((table) => ({ ...table, isLong: true, note: BEST_NOTE })),
    ],
    sheetsFirst: true,
    notes: [],
    charts: () => [
      ...(situations.length > 1 ? ranking.pivots(drawn, layout) : [])
        .flatMap((pivot) => pivotCharts(pivot, { isLined: true, cell: rankedCell }))
        .map((chart) => ({ ...chart, note: chart.note + which, table: { ...chart.table, note: BEST_NOTE } })),
      ...meansChart(
        `${situations.length > 1 ? `Mean ${aim} over all situations,` : aim} by ${axisTitle(ranked)}`,
        axisTitle(ranked),
        options.map((option) => ({ label: option.label, figure: meanOf(option) })),
        isShare,
      ),
    ],
    csv: () =>
      options.flatMap(({ name, figures, mean, rank, worth }) =>
        situations.map(({ measure, values }, index) => {
          const { cohort, metric } = measures[measure];
          const { isBest, isWorst, characters, reached, ended } = figures[index];
          const row = {
            cohort,
            metric,
            ...csvOf(figures[index]),
            best: `${isBest}`,
            worst: `${isWorst}`,
            characters,
            reached,
            ended,
            mean,
            rank,
            worth,
          };
          return csvBeside([ranked, ...across], [name, ...values], row);
        }),
      ),
  };
}
