export const pushRoute = {
  service: 'delivery-dispatcher',
  tag: 'Push subscriptions',
  access: 'subscriptions:write',
} as const;
