#!/usr/bin/env bash
# Plays a study on a real one-node Slurm cluster, in a network namespace of its own. One task is killed
# part-way and another is requeued. It needs root.
source "$(dirname "$0")/tools.sh"
PATH="$PATH:/usr/sbin:/sbin"

if [ "${1:-}" != --inside ]; then
    need slurmctld slurmctld slurmd slurm-client munge
    need ip iproute2
    as_root env NORN="$NORN" unshare --net bash .ci/slurm.sh --inside
    exit
fi

work=$(mktemp -d)
daemons=()
finish() {
    local status=$?
    [ "$status" = 0 ] || tail -n 20 "$work"/*.log "$work"/*/*/slurm/*.log >&2 || true
    timeout 10 scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    exit "$status"
}
trap finish EXIT

# wait_for WHAT COMMAND…
wait_for() {
    local deadline=$((SECONDS + 300))
    until "${@:2}"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "waited too long for $1"
        sleep 0.1
    done
}

start_cluster() {
    # Slurm resolves no address, not even the loopback, unless some other interface has one.
    ip link set lo up
    ip link add norn0 type veth peer name norn1
    ip address add 192.0.2.1/32 dev norn0
    local host
    host=$(hostname -s)
    chmod 755 "$work"
    mkdir "$work/state" "$work/spool"
    mungekey --create --keyfile "$work/munge.key"
    munged --foreground --force --socket "$work/munge.sock" --key-file "$work/munge.key" \
        --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>"$work/munge.log" &
    daemons+=($!)
    echo CgroupPlugin=cgroup/v1 >"$work/cgroup.conf"
    export SLURM_CONF="$work/slurm.conf"
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.sock,cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MaxArraySize=10
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=usual Nodes=ALL Default=YES State=UP
PartitionName=asked Nodes=ALL State=UP
CONF
    wait_for munge test -S "$work/munge.sock"
    slurmctld -D >"$work/slurmctld.log" 2>&1 &
    daemons+=($!)
    slurmd -D >"$work/slurmd.log" 2>&1 &
    daemons+=($!)
    wait_for "the node" node_is_idle
}

node_is_idle() { [ "$(sinfo --noheader --partition asked --format %t 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
field() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }

# The games in the checkpoint of a shard.
saved() {
    cat "$out/shards/$1-of-3"/.norn-checkpoints/*/state 2>/dev/null | sed -n 's/.*"work":\([0-9]*\).*/\1/p' | grep . || echo 0
}
has_saved() { [ "$(saved "$1")" -gt 0 ]; }

# The games that a shard's bot has finished, over all its starts.
played() { wc -l <"played-$1"; }

start_cluster
mkdir "$work/it's a \"folder\" \$HOME"
cd "$work/it's a \"folder\" \$HOME"
study="my 'study'.toml"
out='the "report"; here'

# The bot holds its task at game 40 while the file `hold` is there, so that what follows is no race.
cat >bot.py <<'BOT'
import json, os, sys, time
task, games = os.environ.get("SLURM_ARRAY_TASK_ID", "none"), 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready", "protocol": 1}), flush=True)
    elif message["type"] == "decide":
        while games >= 40 and os.path.exists("hold"):
            time.sleep(0.05)
        print(json.dumps({"id": message["id"], "action": message["seed"] % 2}), flush=True)
    elif message["type"] == "result":
        games += 1
        time.sleep(0.02)
        with open(f"played-{task}", "a") as log:
            print(file=log)
BOT
printf 'game = "pig"\ngames = 180\nbots = ["cmd:python3 bot.py", "random"]\n' >"$study"
options=(--allow-commands --command-timeout 600 --records)
submit() {
    "$NORN" slurm "$study" "${options[@]}" --out "$out" --partition asked --time 9 --account tests --json "$@"
}

refused=$(submit --shards 10 2>&1) && fail "an array past MaxArraySize was submitted"
[[ $refused == *"at most 9 shards"* ]] || fail "the limit was not named: $refused"

touch hold
job=$(submit --shards 3 | field array_job)
[ "$(squeue --noheader --format '%P %l %a' | sort -u)" = "asked 9:00 tests" ] ||
    fail "the partition, time and account were not passed on"
wait_for "two checkpoints" has_saved 1
wait_for "two checkpoints" has_saved 2
submit --shards 3 2>/dev/null && fail "a second submission was taken while the first ran"

scancel --batch --signal KILL "${job}_1"
scontrol requeue "${job}_2"
is_running() { [ -n "$(squeue --noheader --array --states running,completing --format %K | grep -x "$1")" ]; }
has_stopped() { ! is_running "$1"; }
wait_for "the killed task to end" has_stopped 1
wait_for "the requeued task to end" has_stopped 2
kept_1=$(saved 1) kept_2=$(saved 2)
rm hold played-1 played-2
wait_for "the first submission" queue_is_empty
[ ! -e "$out/summary.json" ] || fail "the shards were merged though one was missing"
[ "$(played 2)" = $((60 - kept_2)) ] || fail "the requeued task kept $kept_2 games, and played $(played 2) more"

[ "$(submit --shards 3 | field shards)" = "[1]" ] || fail "more than the missing shard was submitted"
wait_for "the second submission" queue_is_empty
[ "$(played 1)" = $((60 - kept_1)) ] || fail "the killed task kept $kept_1 games, and played $(played 1) more"
[ "$(played 3)" = 60 ] || fail "a finished shard was played again"

"$NORN" run "$study" "${options[@]}" --out whole >/dev/null
diff -r --exclude shards --exclude slurm whole "$out" || fail "the merged shards differ from a whole run"
echo "Slurm: a killed task resumed from game $kept_1 and a requeued one from game $kept_2; the merge is a whole run's bytes."
