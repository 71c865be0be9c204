// The script of a page with charts.
import './copy.js';
import { startCharts } from './charts.js';

startCharts();
