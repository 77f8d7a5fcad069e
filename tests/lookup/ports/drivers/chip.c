/* Run device.c on a simulated AVR: chip NAME FIRMWARE. The device's port is joined to standard input and output. When
 * the input ends, print the most bytes of stack that it used, and the most cycles between two bytes that it wrote. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

/* GPIOR1, by its address in memory on an ATtiny and on an ATmega. */
enum { TINY_PORT = 0x32, MEGA_PORT = 0x4a, UNTOUCHED = 0xa5 };

static elf_firmware_t firmware;
static avr_cycle_count_t latest, slowest;

static uint8_t get(avr_t *avr, avr_io_addr_t port, void *unused)
{
    int byte = getchar();
    if (byte != EOF)
        return (uint8_t)byte;
    unsigned deepest = avr->ioend + 1 + firmware.datasize + firmware.bsssize;
    while (avr->data[deepest] == UNTOUCHED)
        deepest++;
    printf("%u %llu\n", avr->ramend + 1 - deepest, (unsigned long long)slowest);
    exit(0);
}

static void put(avr_t *avr, avr_io_addr_t port, uint8_t byte, void *unused)
{
    putchar(byte);
    if (avr->cycle - latest > slowest)
        slowest = avr->cycle - latest;
    latest = avr->cycle;
}

int main(int count, char **arguments)
{
    avr_t *avr = avr_make_mcu_by_name(arguments[1]);
    if (!avr || elf_read_firmware(arguments[2], &firmware))
        return 1;
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    memset(avr->data + avr->ioend + 1, UNTOUCHED, avr->ramend - avr->ioend);
    avr_io_addr_t port = strstr(arguments[1], "tiny") ? TINY_PORT : MEGA_PORT;
    avr_register_io_read(avr, port, get, NULL);
    avr_register_io_write(avr, port, put, NULL);
    puts("start");
    while (avr_run(avr) == cpu_Running) {}
    return 1;
}
