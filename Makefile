BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow
C_FLAGS = -std=c11 -D_GNU_SOURCE -fPIC -pthread -MMD -MP $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

CORE_LIBS := -lgsl -lgslcblas -lm
API_LIBS := -ljansson -lcsv -lz -lstdc++
SERVER_LIBS := -lmicrohttpd -pthread

objects = $(patsubst %,$(BUILD)/%.o,$(basename $(wildcard $(1)/*.c $(1)/*/*.c $(1)/*.cpp)))
CORE_OBJECTS := $(call objects,core)
API_OBJECTS := $(call objects,api)
SERVER_OBJECTS := $(call objects,server)

.PHONY: all clean
all: $(BUILD)/fiducia

# A layer sees its own folder and the public headers below it, which keeps dependencies one way.
$(BUILD)/core/%.o: LAYER = -Icore -Icore/include -O3 -fopenmp-simd -fno-math-errno -fno-trapping-math
$(BUILD)/api/%.o: LAYER = -Iapi -Iapi/include -Icore/include
$(BUILD)/server/%.o: LAYER = -Iserver -Iapi/include -Icore/include

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $(LAYER) -c $< -o $@

$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -fPIC -MMD -MP $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) $(LAYER) -c $< -o $@

$(BUILD)/libfiducia.a: $(CORE_OBJECTS)
	$(AR) rcs $@ $^

$(BUILD)/fiducia: $(SERVER_OBJECTS) $(API_OBJECTS) $(BUILD)/libfiducia.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(SERVER_LIBS) $(API_LIBS) $(CORE_LIBS) -o $@

clean:
	rm -rf $(BUILD)

-include $(wildcard tests/*/*.mk docker/*.mk)
-include $(patsubst %.o,%.d,$(CORE_OBJECTS) $(API_OBJECTS) $(SERVER_OBJECTS))
