import type { ParamEffect, Sensitivities, SensitivityResult, ParamStep } from '../../study/results.js';
import { tip, withMeta } from '../charts/chart.js';
import { seriesColour } from '../charts/panels.js';
import { changeHeadings, changeLayers, changeRow } from './changes.js';
import { endedText, endingMoves, endingText, isEndingTelling } from './endings.js';
import { amongText, figureText } from './figures.js';
import { movedText, nameOf } from './names.js';
import {
  changeCell,
  csvOf,
  DOUBT,
  isClear,
  isDoubtful,
  listed,
  type StudyChart,
  type StudyTable,
  type TableCell,
  type View,
} from './view.js';

const MOST_BARS = 15;
const MOST_SENTENCES = 6;
const LONGEST_VALUE = 18;
const WAYS = ['down', 'up'] as const;

/** Whether a step is worth showing. One after which nobody counts is, though its change has no size. */
function tells(step: ParamStep | undefined): step is ParamStep {
  return !!step && (isClear(step.change) || step.estimate === null);
}

function moves({ down, up }: ParamEffect): boolean {
  return [down, up].some(tells);
}

/** The base may be exact though a step was too large to solve. */
function isSampled({ effects }: Sensitivities): boolean {
  return effects.some(({ down, up }) => down?.characters || up?.characters);
}

function labelOf(effect: ParamEffect): string {
  return `${effect.assumed ? '* ' : ''}${effect.label}${movedText(effect)}`;
}

/** Cuts a long list or formula at a space. A name stays whole. */
function brief(value: string): string {
  const cut = value.length > LONGEST_VALUE ? value.lastIndexOf(' ', LONGEST_VALUE) : -1;
  return cut > 0 ? `${value.slice(0, cut)} …` : value;
}

function shiftsEnding(ranking: Sensitivities, step: ParamStep): boolean {
  const both = [ranking.base, step];
  return endingMoves(both) && isEndingTelling(ranking, step, both);
}

function sentence(ranking: Sensitivities): string {
  const { base, effects, isShare } = ranking;
  if (base.estimate === null) return `No character counts toward ${nameOf(ranking)}.`;
  const is = `${nameOf(ranking)} is ${figureText(base, isShare)}${isEndingTelling(ranking, base, [base]) ? `, and ${endingText(base)}` : ''}`;
  const top = effects.find(moves);
  if (effects.length === 0) return `${is}, and no param that could be moved bears on it.`;
  if (!top)
    return `${is}. No single step moves it${isSampled(ranking) ? ' by more than sampling noise' : ''}.`;
  const steps = [top.down, top.up]
    .filter(tells)
    .map(
      (step) =>
        `${figureText(step, isShare)} at ${brief(step.value)}${shiftsEnding(ranking, step) ? `, where ${endingText(step)}` : ''}`,
    );
  return `${is}. ${top.label}${movedText(top)}${top.assumed ? ', which is assumed,' : ''} moves it most: to ${steps.join(steps[0].includes('where') ? '; and ' : ' and ')}.`;
}

function sheetOf(ranking: Sensitivities): StudyTable {
  const { effects, isShare, base } = ranking;
  const cells = (step?: ParamStep): TableCell[] =>
    step
      ? [brief(step.value) + (amongText(step) && `,${amongText(step)}`), changeCell(step.change, isShare)]
      : ['', ''];
  const shown = effects.filter(moves);
  const still = effects.filter((effect) => !moves(effect)).map(({ label }) => label);
  const steps = effects.flatMap(({ label: param, down, up }) =>
    [down, up].flatMap((step) => (step ? { param, ...step } : [])),
  );
  const shifts = steps
    .filter((step) => shiftsEnding(ranking, step))
    .sort((a, b) => b.ended - a.ended)
    .map((step) => `${endedText(step)} at ${step.param} = ${brief(step.value)}`);
  const notes = [
    shown.some(({ assumed }) => assumed) && '* is assumed.',
    steps.some(({ change }) => isDoubtful(change)) && DOUBT,
    shifts.length > 0 &&
      `Those who end early keep their last readings: ${endedText(base)} now, but ${listed(shifts, 4)}.`,
    still.length > 0 && `${isSampled(ranking) ? 'No clear change' : 'No change'} from ${listed(still, 4)}.`,
  ];
  return {
    heading: `${nameOf(ranking)}, now ${figureText(base, isShare)}`,
    columns: ['param', 'now', 'down to', 'change', 'up to', 'change'],
    rows: shown.map((effect) => [
      labelOf(effect),
      brief(effect.value),
      ...cells(effect.down),
      ...cells(effect.up),
    ]),
    keys: 1,
    isCharted: true,
    note: notes.filter(Boolean).join(' '),
  };
}

function tornado(ranking: Sensitivities): StudyChart {
  const { effects, isShare, base } = ranking;
  const moving = effects.filter(moves);
  const shown = moving.slice(0, MOST_BARS);
  const labels = shown.map(labelOf);
  const rows = shown.flatMap((effect, index) =>
    WAYS.flatMap((way) => {
      const step = effect[way];
      if (!step) return [];
      const { param, value: from, assumed } = effect;
      const about = { label: labels[index], param, assumed, series: way, from, to: step.value };
      return [{ ...about, ...changeRow(step.change, isShare) }];
    }),
  );
  const names = [...WAYS];
  const layer = changeLayers({
    labels,
    title: isShare ? 'Change, in points' : 'Change',
    size: 10,
    tooltip: [tip('param', 'Param'), tip('from', 'From'), tip('to', 'To'), tip('reads', 'Change')],
    colour: { ...seriesColour(names), legend: { title: null, symbolType: 'square', symbolSize: 120 } },
    offset: { field: 'series', type: 'nominal', scale: { domain: names } },
  });
  const sheet = sheetOf(ranking);
  const notes = [
    'Each param is moved one step down and one up.',
    moving.length > shown.length && `The ${MOST_BARS} largest of ${moving.length}.`,
    isSampled(ranking) && 'A whisker is the 95% interval of the change.',
    sheet.note?.replace(DOUBT, ''),
  ];
  return {
    title: `What moves ${nameOf(ranking)} from ${figureText(base, isShare)}`,
    note: notes.filter(Boolean).join(' '),
    spec: withMeta(
      { data: { values: rows }, height: 28 * labels.length, layer },
      { metric: nameOf(ranking), headings: { label: null, series: 'step', ...changeHeadings(isShare) } },
    ),
    table: { ...sheet, note: sheet.note?.includes(DOUBT) ? DOUBT : undefined },
  };
}

export function sensitivityView({ rankings }: SensitivityResult): View {
  const moved = rankings.filter(({ effects, base }) => base.estimate !== null && effects.some(moves));
  const told = rankings.filter((each, index) => index < MOST_SENTENCES || !moved.includes(each));
  const untold =
    told.length < rankings.length ? [`See below for ${rankings.length - told.length} more.`] : [];
  return {
    kind: 'Sensitivity',
    lead: [...told.map(sentence), ...untold],
    sheets: moved.map(sheetOf),
    notes: [],
    charts: () => moved.map(tornado),
    csv: () =>
      rankings.flatMap(({ cohort, metric, base, effects }) =>
        effects.map(({ param, value, assumed, swing, down, up }) => ({
          ...{ cohort, metric, base: base.estimate, param, value, assumed: String(assumed), swing },
          ...{ down_value: down?.value, ...csvOf(down?.change, 'down_change') },
          ...{ up_value: up?.value, ...csvOf(up?.change, 'up_change') },
          ...{ base_ended: base.ended, down_ended: down?.ended, up_ended: up?.ended },
          ...{ base_reached: base.reached, down_reached: down?.reached, up_reached: up?.reached },
        })),
      ),
  };
}
