// The script of a page with charts.
import './copy.js';
import { startCharts } from './charts.js';
import { startLiveParams } from './live.js';

const live = document.querySelector('script.live');
if (live) startLiveParams(JSON.parse(live.textContent));
startCharts();
