import type { AddressGuard } from '@sluice/egress';
import type { Consumer } from '@sluice/messaging';
import type { ServiceContext } from '@sluice/service-host';
import type { Worker } from '@sluice/service-kit';
import type { FindAudiences } from './accounts/account-check.ts';
import type { Destination } from './destinations/destination.ts';
import type { Smtp } from './destinations/mail/smtp.ts';
import type { EventSchemas } from './event-types/event-schemas.ts';
import type { PrismaClient } from './generated/client.ts';
import type { Payloads } from './queue/payloads.ts';
import type { Sender } from './sender/sender.ts';
import type { Settings } from './settings.ts';
import type { TimeShare } from './time-share.ts';

export interface Dependencies extends ServiceContext<Settings> {
  prisma: PrismaClient;
  guard: AddressGuard;
  payloads: Payloads;
  destination: Destination;
  /** Undefined while mail is off. */
  smtp: Smtp | undefined;
  sender: Sender;
  timeShare: TimeShare;
  findAudiences: FindAudiences;
  eventSchemas: EventSchemas;
}

/** Keeps up with another service: by its events, and by comparing with it. */
export interface ConsumerAndReconciler {
  consumer: Consumer;
  reconciler: Worker;
}
