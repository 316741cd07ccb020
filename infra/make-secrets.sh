#!/bin/sh
# Usage: make-secrets.sh [SECRETS_FILE]
# Writes the .env that docker-compose.yml reads. Given the secrets.env of an embedded data folder, it keeps
# that secret and admin, as a move with the data needs.
set -eu
fail() { echo "$1" >&2 && exit 1; }
hex() { od -An -N"$1" -tx1 /dev/urandom | tr -d ' \n'; }

[ ! -e .env ] || fail '.env exists already, and the stored data depends on its secrets. Nothing was changed.'
if [ $# -gt 0 ]; then
  grep -q '^SLUICE_SECRET=' "$1" || fail "$1 holds no SLUICE_SECRET."
  sluice_secrets=$(cat "$1")
else
  sluice_secrets="SLUICE_SECRET=$(hex 32)
SLUICE_ADMIN_EMAIL=admin@sluice.local
SLUICE_ADMIN_PASSWORD=$(hex 12)
SLUICE_ADMIN_KEY=mcp_radar_$(hex 3)_$(hex 16)"
fi

umask 077
cat >.env <<END
$sluice_secrets
POSTGRES_PASSWORD=$(hex 24)
REDIS_PASSWORD=$(hex 24)
END
echo "Wrote .env. It holds the first admin's password and key; keep a copy with your backups."
