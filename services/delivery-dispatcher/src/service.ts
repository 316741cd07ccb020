import { createAddressGuard, type AddressGuard } from '@sluice/egress';
import { defineService, type ServiceContext, type ServiceParts } from '@sluice/service-host';
import { consumeAccessReports } from './access-events/consume-reports.ts';
import { createAccountCheck } from './accounts/account-check.ts';
import { followAccounts } from './accounts/follow-accounts.ts';
import { createAccessReview } from './articles/access-review.ts';
import { consumeArticles, createArticleReconciler } from './articles/follow-articles.ts';
import { consumeDeliveryRequests, followRuns } from './batches/consume-runs.ts';
import { createSegmentBuilder } from './batches/segment-builder.ts';
import { consumeCallbacks } from './callbacks/consume-callbacks.ts';
import { customerRoutes } from './customers/customer-routes.ts';
import { deleteCustomerRoute } from './customers/delete-customer.ts';
import { checkingPortalLinks, portalRoutes } from './customers/portal.ts';
import { createCustomerPurge } from './customers/purge-customers.ts';
import type { Dependencies } from './dependencies.ts';
import { byKind } from './destinations/by-kind.ts';
import { createChat } from './destinations/chat/chat.ts';
import type { Destination } from './destinations/destination.ts';
import { createMail } from './destinations/mail/mail.ts';
import { createSmtp, type Smtp } from './destinations/mail/smtp.ts';
import { createWebhook } from './destinations/webhook/webhook.ts';
import { createEventSchemas } from './event-types/event-schemas.ts';
import { eventTypeConfigurationRoutes } from './event-types/configuration-routes.ts';
import { eventTypeRoutes } from './event-types/event-type-routes.ts';
import { consumePublishedEvents } from './events/consume-events.ts';
import { findEventRoutes } from './events/find-event-routes.ts';
import { publishEventsRoute } from './events/publish-events.ts';
import { sendEventRoute } from './events/send-event.ts';
import { PrismaClient } from './generated/client.ts';
import { createFailureFollowUp } from './history/failure-follow-up.ts';
import { historyRoutes } from './history/history-routes.ts';
import { recoverRoute } from './history/recover.ts';
import { consumeMail } from './mail/consume-mail.ts';
import { mailStatusRoute, registerMailGauges } from './mail/mail-status.ts';
import { testMailRoute } from './mail/test-mail.ts';
import { createAnnouncer } from './notices/announcer.ts';
import { createPayloads } from './queue/payloads.ts';
import { createHistoryRetention } from './retention/history-partitions.ts';
import { createRetentionJob } from './retention/retention-job.ts';
import { createMessageBuilder } from './robots/message-builder.ts';
import { createRobotRetentionJob } from './robots/retention-job.ts';
import { robotRoutes } from './robots/robot-routes.ts';
import { testRobotRoute } from './robots/test-robot.ts';
import { createSender } from './sender/sender.ts';
import { settingsSchema, type Settings } from './settings.ts';
import { createSubscriptionRoute } from './subscriptions/create-subscription.ts';
import { deleteSubscriptionRoute } from './subscriptions/delete-subscription.ts';
import { lookUpRoute } from './subscriptions/look-up-route.ts';
import { overviewRoute, registerOverviewGauges } from './subscriptions/overview.ts';
import { readSubscriptionRoutes } from './subscriptions/read-subscriptions.ts';
import { rotateSecretRoute } from './subscriptions/rotate-secret.ts';
import { testSubscriptionRoute } from './subscriptions/test-subscription.ts';
import { updateSubscriptionRoute } from './subscriptions/update-subscription.ts';
import { createTimeShare } from './time-share.ts';

export function createDispatcher(
  context: ServiceContext<Settings>,
  guard: AddressGuard,
  destination: Destination,
  smtp?: Smtp,
): ServiceParts {
  const { database, notifications } = context;
  const prisma = new PrismaClient({ adapter: database.adapter });
  const payloads = createPayloads(database);
  const timeShare = createTimeShare();
  const sender = createSender(context, payloads, destination, timeShare);
  const dependencies: Dependencies = {
    ...context,
    prisma,
    guard,
    payloads,
    destination,
    smtp,
    sender,
    timeShare,
    findAudiences: createAccountCheck(context),
    eventSchemas: createEventSchemas(database),
  };
  const segmentBuilder = createSegmentBuilder(dependencies);
  const accounts = followAccounts(dependencies);
  const customerPurge = createCustomerPurge(dependencies);
  const messageBuilder = createMessageBuilder(dependencies);
  const runs = followRuns(dependencies);
  notifications.on('queue', () => sender.wake());
  notifications.on('segments', () => segmentBuilder.wake());
  registerOverviewGauges(dependencies);
  registerMailGauges(dependencies);

  return {
    routes: checkingPortalLinks(dependencies, [
      ...customerRoutes(dependencies),
      deleteCustomerRoute(dependencies, customerPurge),
      ...portalRoutes(dependencies),
      createSubscriptionRoute(dependencies),
      ...readSubscriptionRoutes(dependencies),
      updateSubscriptionRoute(dependencies),
      rotateSecretRoute(dependencies),
      deleteSubscriptionRoute(dependencies),
      testSubscriptionRoute(dependencies),
      ...historyRoutes(dependencies),
      recoverRoute(dependencies),
      overviewRoute(dependencies),
      lookUpRoute(dependencies),
      publishEventsRoute(dependencies),
      ...findEventRoutes(dependencies),
      sendEventRoute(dependencies),
      ...eventTypeRoutes(dependencies),
      ...eventTypeConfigurationRoutes(dependencies),
      ...robotRoutes(dependencies),
      testRobotRoute(dependencies),
      mailStatusRoute(dependencies),
      testMailRoute(dependencies),
    ]),
    consumers: [
      runs.consumer,
      consumeDeliveryRequests(dependencies),
      consumePublishedEvents(dependencies),
      consumeArticles(dependencies),
      consumeCallbacks(dependencies),
      consumeAccessReports(dependencies, messageBuilder),
      consumeMail(dependencies),
      accounts.consumer,
    ],
    workers: [
      sender,
      segmentBuilder,
      customerPurge,
      messageBuilder,
      createAccessReview(dependencies),
      createFailureFollowUp(dependencies),
      createAnnouncer(dependencies),
      accounts.reconciler,
      runs.reconciler,
      createArticleReconciler(dependencies),
    ],
    jobs: [
      createHistoryRetention(dependencies),
      createRetentionJob(dependencies),
      createRobotRetentionJob(dependencies),
    ],
    close: () => destination.close(),
  };
}

export const deliveryDispatcher = defineService({
  name: 'delivery-dispatcher',
  schema: 'delivery',
  sealedColumns: [
    { table: 'endpoints', columns: ['sealed_signing_key', 'sealed_former_keys', 'sealed_headers'] },
    { table: 'robots', columns: ['sealed_webhook'] },
    { table: 'messages', columns: ['body'], key: 'gateway-mail', only: { event: 'mail.requested' } },
  ],
  migrations: new URL('../migrations/delivery/', import.meta.url),
  settings: settingsSchema,
  create(context) {
    const guard = createAddressGuard(context.settings.SLUICE_CALLBACK_ALLOW_CIDRS);
    const smtp = createSmtp(context.settings);
    const destination = byKind({
      chat: createChat(guard, context.secrets, context.clock),
      mail: createMail(context, smtp),
      webhook: createWebhook(guard, context.secrets, context.clock),
    });
    return createDispatcher(context, guard, destination, smtp);
  },
});
