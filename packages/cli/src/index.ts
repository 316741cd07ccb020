export { startEmbedded } from './embedded/start-embedded.ts';
