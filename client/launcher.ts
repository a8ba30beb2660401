import { runBundle } from './bundle-loader.js';

runBundle('cli', process.argv[2] ?? '');
