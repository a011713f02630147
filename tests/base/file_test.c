#include "base/file.h"
#include "base/resources.h"
#include "support/support.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/tsume-test-XXXXXX";

static void enter_scratch_folder(void) {
    memset(strchr(folder, '\0') - 6, 'X', 6);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void leave_scratch_folder(void) {
    ck_assert(chdir("/") == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

static void save(const char *path, const char *text) {
    Error error;
    ck_assert_msg(file_save(path, text, strlen(text), &error), "%s", error.message);
}

static void assert_holds(const char *path, const char *expected) {
    char text[64] = "";
    FILE *file = fopen(path, "re");
    ck_assert(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    ck_assert_str_eq(text, expected);
}

static size_t count_files(void) {
    glob_t found;
    const size_t count = glob("*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

START_TEST(the_old_file_stands_until_the_commit) {
    enter_scratch_folder();
    save("a", "old");
    AtomicFile file;
    Error error;
    ck_assert(atomic_file_open(&file, "a", &error) && atomic_file_write(&file, "new", 3, &error));
    assert_holds("a", "old");
    atomic_file_abandon(&file);
    assert_holds("a", "old");
    save("a", "new");
    assert_holds("a", "new");
    ck_assert_uint_eq(count_files(), 1);
    leave_scratch_folder();
}
END_TEST

START_TEST(links_and_permissions_are_kept) {
    enter_scratch_folder();
    save("a", "old");
    ck_assert(chmod("a", 0600) == 0 && symlink("a", "link") == 0);
    save("link", "new");
    assert_holds("a", "new");
    struct stat info;
    ck_assert(stat("a", &info) == 0 && (info.st_mode & 0777) == 0600);
    leave_scratch_folder();
}
END_TEST

START_TEST(a_named_temporary_file_has_one_writer_and_outlives_it) {
    enter_scratch_folder();
    AtomicFile file;
    AtomicFile rival;
    Error error;
    ck_assert(atomic_file_open_named(&file, "a", ".part", &error));
    ck_assert(atomic_file_write(&file, "half", 4, &error));
    ck_assert(!atomic_file_open_named(&rival, "a", ".part", &error));
    ck_assert(strstr(error.message, "another process"));
    atomic_file_suspend(&file);
    ck_assert(atomic_file_open_named(&file, "a", ".part", &error));
    ck_assert(atomic_file_commit(&file, &error));
    assert_holds("a", "half");
    leave_scratch_folder();
}
END_TEST

START_TEST(a_full_disk_is_named) {
    Error error;
    ck_assert(!file_save("/dev/full", "x", 1, &error));
    ck_assert_str_eq(error.message, "cannot write /dev/full: No space left on device");
}
END_TEST

START_TEST(the_tightest_unified_group_binds) {
    enter_scratch_folder();
    ck_assert(mkdir("job", 0700) == 0 && mkdir("job/step", 0700) == 0);
    ck_assert_uint_eq(resources_group_memory(".", "0::/job/step\n"), 0);
    save("job/memory.max", "5000\n");
    save("job/step/memory.max", "max\n");
    save("cpu.max", "250000 100000\n");
    save("job/step/cpu.max", "max 100000\n");
    ck_assert_uint_eq(resources_group_memory(".", "0::/job/step\n"), 5000);
    ck_assert_uint_eq(resources_group_cores(".", "0::/job/step\n"), 3);
    ck_assert_uint_eq(resources_group_cores(".", "0::/\n"), 3);
    leave_scratch_folder();
}
END_TEST

START_TEST(old_groups_are_found_by_controller) {
    enter_scratch_folder();
    ck_assert(mkdir("memory", 0700) == 0 && mkdir("cpu", 0700) == 0);
    save("memory/memory.limit_in_bytes", "7000\n");
    save("cpu/cpu.cfs_quota_us", "200000\n");
    save("cpu/cpu.cfs_period_us", "100000\n");
    const char *membership = "4:cpuset:/x\n3:memory:/hidden\n2:cpuacct,cpu:/\n0::/\n";
    ck_assert_uint_eq(resources_group_memory(".", membership), 7000);
    ck_assert_uint_eq(resources_group_cores(".", membership), 2);
    save("cpu/cpu.cfs_quota_us", "-1\n");
    ck_assert_uint_eq(resources_group_cores(".", membership), 0);
    leave_scratch_folder();
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("files", the_old_file_stands_until_the_commit, links_and_permissions_are_kept,
                    a_named_temporary_file_has_one_writer_and_outlives_it, a_full_disk_is_named,
                    the_tightest_unified_group_binds, old_groups_are_found_by_controller);
}
