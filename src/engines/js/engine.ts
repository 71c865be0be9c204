// The `js` engine: a model as one specialised JavaScript program.
import type { Model } from '../../model/model.js';
import { inputCells } from '../../model/inputs.js';
import { FATE, OVER, TIME } from '../../model/model.js';
import type { Key } from '../dice.js';
import { DISCARDED_DRAWS, highHalf, splitShare, startingWord } from '../dice.js';
import type { Engine } from '../engine.js';
import { blockSizeFor, pointOffset, ROW_FATE, ROW_READINGS, ROW_TICK, rowLength } from '../engine.js';
import type { FunctionSizes } from '../layout.js';
import { END, layOut } from '../layout.js';
import { TallySheet } from '../tally-sheet.js';
import type { GeneratorWords } from './draws.js';
import { draw } from './draws.js';
import type { SharedSource } from './function.js';
import { cellsInMemory } from './variables.js';
import { FunctionWriter } from './function.js';

const SIZES: FunctionSizes = { whole: 1500, piece: 600, branch: 120 };

/** Runs one character, and fills the row that begins at `row`. */
type RunCharacter = (key: Key, character: number, row: number) => void;

class Failure {
  constructor(readonly site: number) {}
}

const HELPERS = {
  highHalf,
  splitShare,
  startingWord,
  modulo(left: number, right: number): number {
    const rest = (left % right) | 0;
    return rest !== 0 && (rest ^ right) < 0 ? rest + right : rest;
  },
  fail(site: number): never {
    throw new Failure(site);
  },
};

function sourceOf(model: Model, sizes: FunctionSizes): string {
  const layout = layOut(model, sizes);
  const whole = layout.outlined.size === 0;
  const words = [0, 1, 2, 3].map((word) =>
    whole ? `w${word}` : `m[${model.cells.length + word}]`,
  ) as GeneratorWords;
  const shared: SharedSource = {
    layout,
    inMemory: cellsInMemory(model, layout),
    words,
    functions: [],
    tables: new Map(),
  };
  const main = new FunctionWriter(shared);
  const copy = (cells: number[], to: string): string =>
    cells.map((cell, index) => `rows[${to}+${index}|0]=${main.cell(cell)};`).join('');
  const body = `
    ${words.map((word, index) => `${whole ? 'let ' : ''}${word}=startingWord(key,character,${index})|0;`).join('')}
    for(let i=0;i<${DISCARDED_DRAWS};i++){${draw(words)}}
    ${[TIME, FATE, OVER].map((cell) => `${main.cell(cell)}=0;`).join('')}
    ${main.block(END, layout.start)}
    for(let point=0,at=row+${pointOffset(model, 0)}|0;;){
      ${main.block(END, layout.reading)}
      if(${main.cell(TIME)}===points[point]){
        ${copy(model.readings.slice(0, model.charted), 'at')}
        point=point+1|0;at=at+${model.charted}|0;
      }
      if(${main.cell(OVER)}!==0)break;
      ${main.block(END, layout.tick)}
    }
    rows[row+${ROW_TICK}]=${main.cell(TIME)};
    rows[row+${ROW_FATE}]=${main.cell(FATE)};
    ${copy(model.readings, `row+${ROW_READINGS}`)}`;
  return `'use strict';
    const {${Object.keys(HELPERS).join()},rows,points,m,tally}=given;
    ${[...shared.tables].map(([values, name]) => `const ${name}=new Int32Array([${values.map((value) => value | 0).join()}]);`).join('')}
    ${shared.functions.join('\n')}
    return (key,character,row)=>{${main.declarations()}${body}}`;
}

let programs = 0;

export function createJsEngine(model: Model, sizes = SIZES): Engine {
  const blockSize = blockSizeFor(model);
  const length = rowLength(model);
  const rows = new Int32Array(blockSize * length);
  const points = Int32Array.from([...model.points, -1]);
  // V8 shares code between equal sources, and shared code cannot treat its arrays as constants.
  const source = `${sourceOf(model, sizes)}//${programs++}`;
  // The cells that are in memory, and then the generator's four words.
  const m = new Int32Array(model.cells.length + 4);
  const sheet = model.tallySites === undefined ? undefined : new TallySheet();
  const runCharacter = new Function('given', source)({
    ...HELPERS,
    rows,
    points,
    m,
    tally: sheet?.add,
  }) as RunCharacter;
  const setInputs = (values: number[]): void =>
    inputCells(model).forEach((cell, index) => (m[cell] = values[index]));
  setInputs(model.inputs ?? []);
  return {
    blockSize,
    setInputs,
    sheet,
    run(key, first, count) {
      let done = 0;
      try {
        for (; done < count; done++) runCharacter(key, first + done, done * length);
      } catch (error) {
        if (error instanceof Failure) return { character: first + done, site: error.site };
        throw error;
      }
      return rows.subarray(0, count * length);
    },
  };
}
