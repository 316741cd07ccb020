import { createServer } from 'node:http';
import { listen, type Listening } from '@sluice/service-kit';

const forecastOf = (city: string): object => ({ city, celsius: 18, sky: 'clear', synthetic: true });

export const weatherOpenapi = {
  openapi: '3.1.0',
  info: { title: 'Synthetic weather', version: '1', description: 'Made-up forecasts for trying Sluice.' },
  paths: {
    '/forecast': {
      get: {
        summary: "Today's forecast for a city",
        parameters: [{ name: 'city', in: 'query', schema: { type: 'string' }, example: 'Lisbon' }],
        responses: {
          200: {
            description: 'The forecast.',
            content: { 'application/json': { example: forecastOf('Lisbon') } },
          },
        },
      },
    },
  },
};

/** The upstream that the demo publishes. It has `/forecast`, and answers 404 to anything else. */
export function startWeatherApi(): Promise<Listening> {
  const server = createServer((request, response) => {
    const [path, query] = (request.url ?? '').split('?');
    const found = path === '/forecast';
    response.writeHead(found ? 200 : 404, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify(
        found ? forecastOf(new URLSearchParams(query).get('city') ?? 'Lisbon') : { error: 'no such path' },
      ),
    );
  });
  return listen(server, { host: '127.0.0.1', port: 0, setting: 'the demo' });
}
