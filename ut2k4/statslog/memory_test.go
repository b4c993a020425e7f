package statslog

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"
	"time"
)

type mapMemory map[string][]byte

func (m mapMemory) Each(visit func(string, []byte) error) error {
	for key, value := range m {
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

func (m mapMemory) Write(changes map[string][]byte) error {
	maps.Copy(m, changes)
	maps.DeleteFunc(m, func(_ string, value []byte) bool { return value == nil })
	return nil
}

// restart replaces the Follower by a new one with the same settings and Memory.
func (r *rig) restart() {
	old := r.Follower
	r.Follower = &Follower{Dir: old.Dir, Source: old.Source, Zone: old.Zone, Rules: old.Rules, Store: old.Store, Memory: old.Memory, Log: old.Log}
}

func TestARestartReadsOnlyWhatHasChanged(t *testing.T) {
	r, memory := newRig(t), mapMemory{}
	r.Memory = memory
	r.write("Stats_7777_1.log", unfinishedLog(1)+ending)
	r.write("Stats_7777_2.log", unfinishedLog(2)) // 400 s, and then a crash
	r.write("Stats_7777_3.log", unfinishedLog(3)+ending)
	r.now = r.now.Add(time.Hour)
	r.expect(promptly, "Ann 1 in 600", "Ann 2 in 400", "Ann 3 in 600")
	r.restart()
	r.expect(fullScanEvery + promptly)

	r.write("Stats_7777_2.log", ending)
	r.write("Stats_7777_4.log", unfinishedLog(4)+ending)
	r.must(os.Remove(r.path("Stats_7777_3.log")))
	r.restart()
	r.expect(promptly, "Ann 2 in 600", "Ann 4 in 600")
	if len(memory) != 3 {
		t.Errorf("%d logs are remembered", len(memory))
	}

	memory["Stats_7777_1.log"][versionBytes+7]-- // the record of an earlier Revision
	r.restart()
	r.expect(promptly, "Ann 1 in 600")

	r.Rules = func(string) Rules { return Rules{MinPlaySeconds: 1} }
	r.restart()
	r.expect(promptly, "Ann 1 in 600", "Ann 2 in 600", "Ann 4 in 600")
	r.expectLogged()
}

func TestALogIsRememberedOnlyOnceItsResultIsStored(t *testing.T) {
	r := newRig(t)
	r.Memory, r.storeErr = mapMemory{}, errors.New("no space left on device")
	r.write("Stats_7777_1.log", unfinishedLog(1)+ending)
	r.expect(time.Minute)
	r.storeErr = nil
	r.restart()
	r.expect(promptly, "Ann 1 in 600")
}

func TestALogThatMayGoOnIsNotRemembered(t *testing.T) {
	r := newRig(t)
	r.Memory = mapMemory{}
	r.write(openLog, unfinishedLog(1))
	r.expect(idleTimeout+promptly, "Ann 1 in 400")
	r.restart()
	r.expect(promptly, "Ann 1 in 400")
	if len(r.Live()) != 1 {
		t.Errorf("live: %+v", r.Live())
	}
}

func TestALogFromTheFutureIsNamedAndEndsNoMatch(t *testing.T) {
	r, memory := newRig(t), mapMemory{}
	r.Memory = memory
	r.write(openLog, unfinishedLog(1))
	r.expect(promptly)
	r.write("Stats_7777_future.log", strings.Replace(unfinishedLog(2), "2024", "2136", 1)+ending)
	r.expect(5 * time.Minute)
	if len(r.Live()) != 1 || len(memory) != 0 {
		t.Errorf("live: %+v; remembered: %d", r.Live(), len(memory))
	}
	r.expectLogged("2136")
}

func TestADamagedLineIsNamedOnce(t *testing.T) {
	r := newRig(t)
	r.Memory = mapMemory{}
	r.write(openLog, unfinishedLog(1)+"rubbish\n500\tS\t1\t1\tfrag\n")
	r.expect(idleTimeout+promptly, "Ann 2 in 490")
	r.write(openLog, ending)
	r.expect(promptly, "Ann 2 in 600")
	r.restart()
	r.expect(promptly)
	r.expectLogged("line 7: damaged")
}
