import { createKafkaBus, kafkaSettingsSchema } from '@sluice/messaging';
import { createLogger, parseSettings, type Environment } from '@sluice/service-kit';

export function connectToKafka(env: Environment) {
  return createKafkaBus(parseSettings(kafkaSettingsSchema, env), createLogger('silent'));
}
